#pragma once

#include <SDL.h>

#include <stdexcept>
#include <string>

/// A window whose OpenGL context is current.
class GameWindow {
public:
  GameWindow(int width, int height) {
    SDL_InitSubSystem(SDL_INIT_VIDEO);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    window_ = SDL_CreateWindow("Kakera: click things to break them", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                               width, height, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
    context_ = window_ != nullptr ? SDL_GL_CreateContext(window_) : nullptr;
    if (context_ == nullptr) {
      throw std::runtime_error(std::string("There is no window with OpenGL: ") + SDL_GetError());
    }
    SDL_GL_SetSwapInterval(1);
  }
  ~GameWindow() {
    SDL_GL_DeleteContext(context_);
    SDL_DestroyWindow(window_);
    SDL_Quit();
  }
  GameWindow(const GameWindow&) = delete;
  GameWindow& operator=(const GameWindow&) = delete;

  SDL_Window* get() const { return window_; }

private:
  SDL_Window* window_;
  SDL_GLContext context_;
};
