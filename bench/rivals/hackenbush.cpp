// hackenbush [EDGE] < "n m, then m edges"
// Prints the Grundy value, after cutting EDGE (counted from 1) if given. Needs an unlimited stack.
#include <cstdlib>

#include "graph.h"

int main(int argc, char** argv) {
    Scanner input;
    Graph graph;
    const uint32_t vertex_count = input.number();
    const uint32_t edge_count = input.number();
    graph.read(input, vertex_count, edge_count, argc > 1 ? std::atoi(argv[1]) : 0);
    std::printf("%u\n", graph.value());
}
