// Project Euler 310 as a setter would tabulate it: the least value that no square reaches.
#include <cstdio>
#include <cstdlib>
#include <vector>

int main(int, char **arguments) {
    const int most = std::atoi(arguments[1]);
    std::vector<short> value(most + 1);
    std::vector<int> seen(1 << 15, -1);
    std::puts("heap,value");
    for (int n = 0; n <= most; n++) {
        for (int k = 1; k * k <= n; k++) seen[value[n - k * k]] = n;
        while (seen[value[n]] == n) value[n]++;
        std::printf("%d,%d\n", n, value[n]);
    }
}
