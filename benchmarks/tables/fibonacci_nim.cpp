// Fibonacci Nim as a setter would tabulate it: a cap wins if the one below does, or its own move.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <vector>

int main(int, char **arguments) {
    const int most = std::atoi(arguments[1]);
    std::vector<std::vector<bool>> wins(most + 1);
    for (int n = 0; n <= most; n++) {
        wins[n].resize(n + 1);  // a cap above the heap makes no difference
        for (int cap = 1; cap <= n; cap++)
            wins[n][cap] = wins[n][cap - 1] || !wins[n - cap][std::min(2 * cap, n - cap)];
        for (int cap = 0; cap <= most && !wins[n][std::min(cap, n)]; cap++)
            std::printf("%d,%d\n", n, cap);
    }
}
