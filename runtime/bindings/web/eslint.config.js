import js from '@eslint/js';
import globals from 'globals';
import typescript from 'typescript-eslint';

export default [
  { ignores: ['dist'] },
  js.configs.recommended,
  ...typescript.configs.strict,
  { files: ['**/*.ts'], rules: { '@typescript-eslint/explicit-function-return-type': 'error' } },
  { files: ['test/*.js'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
