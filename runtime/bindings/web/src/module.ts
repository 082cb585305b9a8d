// The WebAssembly module's memory and calls. Struct layouts follow kakera.h, whose functions check each size.

const codes = ['ok', 'null', 'struct_size', 'short_buffer', 'preset', 'argument', 'memory'] as const;
export type ErrorCode = Exclude<(typeof codes)[number], 'ok'>;

export class KakeraError extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}

/** Reads or writes a struct's fields in order. */
export class Fields {
  constructor(
    private readonly module: Module,
    private at: number,
  ) {}

  private take(bytes: number): number {
    const start = Math.ceil(this.at / bytes) * bytes;
    this.at = start + bytes;
    return start;
  }

  whole = (): number => this.module.data.getInt32(this.take(4), true);
  flag = (): boolean => this.whole() !== 0;
  float = (): number => this.module.data.getFloat32(this.take(4), true);
  double = (): number => this.module.data.getFloat64(this.take(8), true);
  id = (): number => Number(this.module.data.getBigUint64(this.take(8), true));
  floats = <T extends number[]>(count: T['length']): T => Array.from({ length: count }, this.float) as T;
  text = (): string => this.module.text(this.whole());

  putWholes(...values: (number | boolean)[]): this {
    values.forEach((value) => this.module.data.setInt32(this.take(4), Number(value), true));
    return this;
  }

  putFloats(...values: number[]): this {
    values.forEach((value) => this.module.data.setFloat32(this.take(4), value, true));
    return this;
  }
}

export class Module {
  private readonly functions: Record<string, (...values: number[]) => number>;
  private readonly memory: WebAssembly.Memory;
  private view: DataView;
  private readonly decoder = new TextDecoder();
  /** Room for the struct that a call fills, and for the one that it is given. */
  readonly output: number;
  readonly input: number;

  constructor(instance: WebAssembly.Instance) {
    this.functions = instance.exports as typeof this.functions;
    this.memory = instance.exports.memory as WebAssembly.Memory;
    this.view = new DataView(this.memory.buffer);
    this.functions._initialize();
    this.output = this.allocate(512);
    this.input = this.output + 256;
  }

  /** Growing the memory detaches every view of it, so none is kept across a call. */
  get buffer(): ArrayBuffer {
    return this.memory.buffer;
  }

  get data(): DataView {
    return this.view.buffer === this.buffer ? this.view : (this.view = new DataView(this.buffer));
  }

  fields(at: number): Fields {
    return new Fields(this, at);
  }

  text(at: number): string {
    const bytes = new Uint8Array(this.buffer, at);
    return this.decoder.decode(bytes.subarray(0, bytes.indexOf(0)));
  }

  /** Returns the code when it is the one that is `expected`, and throws on any other fault. */
  call(name: string, values: number[], expected?: ErrorCode): (typeof codes)[number] {
    let code;
    try {
      code = codes[this.functions[name](...values) ?? 0];
    } catch (trap) {
      // The module is built without exceptions, and running out of memory is the only one that the runtime has.
      throw new KakeraError('memory', `Out of memory: ${String(trap)}`);
    }
    if (code !== 'ok' && code !== expected) {
      throw new KakeraError(code, this.text(this.functions['kakera_last_error']()));
    }
    return code;
  }

  /** For a call whose last argument is a place for its result. */
  result(name: string, ...values: number[]): Fields {
    this.call(name, [...values, this.output]);
    return this.fields(this.output);
  }

  /** The same for a struct that starts with its size. */
  struct(size: number, name: string, ...values: number[]): Fields {
    this.fields(this.output).putWholes(size);
    this.call(name, [...values, this.output]);
    return this.fields(this.output + 4);
  }

  allocate(bytes: number): number {
    const at = this.functions.malloc(Math.max(bytes, 1));
    if (at === 0) {
      throw new KakeraError('memory', 'Out of memory.');
    }
    return at;
  }

  free(at: number): void {
    this.functions.free(at);
  }

  /** What `work` copies in, with a zero after it, is freed when it ends. A number asks for that many bytes. */
  borrowing<T>(work: (copy: (content: Uint8Array | string | number) => number) => T): T {
    const copies: number[] = [];
    try {
      return work((content) => {
        const bytes =
          typeof content === 'string'
            ? new TextEncoder().encode(content)
            : typeof content === 'number'
              ? new Uint8Array(content)
              : content;
        const at = this.allocate(bytes.length + 1);
        copies.push(at);
        new Uint8Array(this.buffer, at).set(bytes);
        this.data.setUint8(at + bytes.length, 0);
        return at;
      });
    } finally {
      copies.forEach((at) => this.free(at));
    }
  }
}

/** Something in the module's memory. Once it is freed, using it throws the error 'null'. */
export abstract class Handle {
  /** @internal */
  constructor(
    /** @internal */ protected readonly module: Module,
    /** @internal */ protected handle: number,
    /** @internal */ private readonly release: string,
  ) {}

  free(): void {
    this.module.call(this.release, [this.handle]);
    this.handle = 0;
  }
}

export function listOf<T>(length: number, make: (index: number) => T): T[] {
  return Array.from({ length }, (_, index) => make(index));
}
