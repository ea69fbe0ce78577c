#pragma once

namespace parallax {

// Several lambdas as one visitor for std::visit, which does not compile if a kind is left out.
template <typename... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <typename... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

}  // namespace parallax
