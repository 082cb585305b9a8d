#pragma once

#include "shards/prefix_code.hpp"

namespace kakera::prefix_code {

/// Writes what Reader reads. It holds the numbers back, since their codes depend on how often each symbol comes.
class Writer {
public:
  explicit Writer(std::size_t kinds) : kinds_(kinds) {}

  void write(std::size_t kind, std::uint32_t number) { numbers_.push_back({static_cast<std::uint32_t>(kind), number}); }

  /// Gives the first number another value.
  void replace_first(std::uint32_t number) { numbers_.front().value = number; }

  std::vector<std::uint8_t> bytes() const;

private:
  struct Number {
    std::uint32_t kind;
    std::uint32_t value;
  };

  std::size_t kinds_;
  std::vector<Number> numbers_;
};

} // namespace kakera::prefix_code
