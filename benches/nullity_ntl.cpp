// The nullity of the n x n Lights Out board by NTL: the degree of gcd(F(x), F(x + 1)), where F is the
// Fibonacci polynomial of index n + 1.
#include <NTL/GF2X.h>

#include <iostream>
#include <string>
#include <utility>

// F(n) and F(n + 1), with `x` for the variable.
static std::pair<NTL::GF2X, NTL::GF2X> fibonacci_pair(long n, const NTL::GF2X& x) {
    if (n == 0) return {NTL::GF2X(0), NTL::GF2X(1)};
    auto [f, g] = fibonacci_pair(n / 2, x);
    NTL::GF2X middle = NTL::sqr(f + g);
    if (n % 2 == 0) return {x * NTL::sqr(f), middle};
    return {middle, x * NTL::sqr(g)};
}

int main(int, char** arguments) {
    const long n = std::stol(arguments[1]);
    const NTL::GF2X x(NTL::INIT_MONO, 1);
    std::cout << NTL::deg(NTL::GCD(fibonacci_pair(n, x).second, fibonacci_pair(n, x + 1).second)) << '\n';
}
