// Project Euler 665 as a setter would tabulate it: sorted heaps, and a flag for each line of options.
#include <cstdio>
#include <cstdlib>
#include <vector>

int main(int, char **arguments) {
    const int n = std::atoi(arguments[1]) + 1;
    std::vector<char> heap(n), gap(n), steep(3 * n);
    for (int a = 0; a < n; a++)
        for (int b = a; b < n && !heap[a]; b++) {
            if (heap[b] || gap[b - a] || steep[2 * b - a + n] || steep[2 * a - b + n]) continue;
            heap[a] = heap[b] = gap[b - a] = steep[2 * b - a + n] = steep[2 * a - b + n] = 1;
            std::printf("%d,%d\n", a, b);
        }
}
