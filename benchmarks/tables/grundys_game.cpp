// Grundy's game as a setter would tabulate it: the least value that no split has.
#include <cstdio>
#include <cstdlib>
#include <vector>

int main(int, char **arguments) {
    const int most = std::atoi(arguments[1]);
    std::vector<int> value(most + 1), seen(1 << 15, -1);
    std::puts("heap,value");
    for (int n = 0; n <= most; n++) {
        for (int a = 1; 2 * a < n; a++) seen[value[a] ^ value[n - a]] = n;
        while (seen[value[n]] == n) value[n]++;
        std::printf("%d,%d\n", n, value[n]);
    }
}
