// Dormitory Passcode: count 0, 1, 2, ... through the queries, and lift one argument in each to expose a value.
#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>

const long long P = 998244353;
long long n;

long long mod(long long value) { return (value % P + P) % P; }

long long inverse(long long value) {
    long long result = 1;
    for (long long power = P - 2; power; power /= 2, value = value * value % P)
        if (power % 2) result = result * value % P;
    return result;
}

long long ask(int i) {
    std::string line = "?";
    for (int j = 0; j < n; j++) {
        line += ' ';
        line += std::to_string(i * n + j + (i >= 2 && j == i ? n * n : 0));  // N*N is above every plain argument
    }
    std::cout << line << std::endl;  // endl flushes
    long long reply;
    if (!(std::cin >> reply)) std::exit(0);
    return reply;
}

int main() {
    std::cin >> n;

    // With S the sum of x[j] and T the sum of j*x[j], reply i is T + i*N*S, and from i = 2 on, N*N*x[i] more.
    long long weighted = ask(0), total = mod(ask(1) - weighted) * inverse(n) % P;
    std::vector<long long> x(n);
    x[0] = total, x[1] = weighted;
    for (int i = 2; i < n; i++) {
        x[i] = mod(ask(i) - weighted - i * n * total) * inverse(n * n) % P;
        x[1] = mod(x[1] - i * x[i]);
    }
    for (int i = 1; i < n; i++) x[0] = mod(x[0] - x[i]);

    std::cout << '!';
    for (long long value : x) std::cout << ' ' << value;
    std::cout << std::endl;
}
