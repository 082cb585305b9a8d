#include <iostream>

#include "game.hpp"
#include "window.hpp"

int main(int count, char** arguments) try {
  if (count != 2) {
    std::cerr << "Usage: kakera-example-game FOLDER\nFill the folder with: kakera export presets -o FOLDER\n";
    return 2;
  }
  const GameWindow window(1280, 720);
  Game game(arguments[1]);
  for (Uint64 last = SDL_GetTicks64();;) {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
      if (event.type == SDL_QUIT || (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE)) {
        return 0;
      }
      if (event.type == SDL_MOUSEBUTTONDOWN) {
        game.click({static_cast<float>(event.button.x), static_cast<float>(event.button.y)});
      }
    }
    int width = 0;
    int height = 0;
    SDL_GL_GetDrawableSize(window.get(), &width, &height);
    const Uint64 now = SDL_GetTicks64();
    game.tick(static_cast<double>(now - last) / 1000, width, height);
    last = now;
    SDL_GL_SwapWindow(window.get());
  }
} catch (const std::exception& fault) {
  std::cerr << fault.what() << '\n';
  return 1;
}
