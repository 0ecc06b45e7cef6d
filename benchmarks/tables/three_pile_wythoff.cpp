// Project Euler 260 as a setter would tabulate it: sorted heaps, and a flag for each line of options.
#include <cstdio>
#include <cstdlib>
#include <vector>

int main(int, char **arguments) {
    const int n = std::atoi(arguments[1]) + 1;
    std::vector<std::vector<char>> one(n, std::vector<char>(n)), two = one, three = one;
    for (int x = 0; x < n; x++)
        for (int y = x; y < n; y++)
            for (int z = y; z < n; z++) {
                if (one[x][y] || one[x][z] || one[y][z] || two[y - x][z] || two[z - x][y] ||
                    two[z - y][x] || three[y - x][z - x])
                    continue;
                one[x][y] = one[x][z] = one[y][z] = 1;
                two[y - x][z] = two[z - x][y] = two[z - y][x] = three[y - x][z - x] = 1;
                std::printf("%d,%d,%d\n", x, y, z);
            }
}
