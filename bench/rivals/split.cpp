// split N
// Prints the Grundy value of heap N when a move splits a heap into unequal parts.
#include <cstdio>
#include <cstdlib>
#include <vector>

int main(int argc, char** argv) {
    if (argc != 2) return 2;
    const int last = std::atoi(argv[1]);
    std::vector<int> grundy(last + 1), stamp(2 * last + 2, -1);
    for (int n = 1; n <= last; ++n) {
        for (int a = 1; 2 * a < n; ++a) stamp[grundy[a] ^ grundy[n - a]] = n;
        int mex = 0;
        while (stamp[mex] == n) ++mex;
        grundy[n] = mex;
    }
    std::printf("%d\n", grundy[last]);
}
