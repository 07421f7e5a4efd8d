// A packer: it reads an instance and prints packings, of which the last counts. See README.md.

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_CIRCLES = 1000 };

// The checks have no tolerance, so each radius gives up more than rounding can take.
static const double MARGIN = 1e-12;

// n circles in a rectangle of this width and of height 1.
typedef struct {
    int n;
    double width;
} Instance;

typedef struct {
    double x, y, r;
} Circle;

static Instance read_instance(void) {
    Instance instance;
    double denominator = 1;
    // The width is an integer, a decimal or a fraction.
    if (scanf("{\"n\":%d,\"width\":\"%lf/%lf", &instance.n, &instance.width, &denominator) < 2) {
        fputs("the input is not an instance\n", stderr);
        exit(EXIT_FAILURE);
    }
    instance.width /= denominator;
    return instance;
}

static double grid_radius(Instance instance, int columns) {
    int rows = (instance.n + columns - 1) / columns;
    return fmin(instance.width / columns, 1.0 / rows) / 2;
}

// Equal circles on the grid whose cells hold the largest circle.
static void fill_grid(Instance instance, Circle circles[]) {
    int columns = 1;
    for (int more = 2; more <= instance.n; more++) {
        if (grid_radius(instance, more) > grid_radius(instance, columns)) {
            columns = more;
        }
    }
    double r = grid_radius(instance, columns);
    for (int i = 0; i < instance.n; i++) {
        circles[i] = (Circle){(2 * (i % columns) + 1) * r, (2 * (i / columns) + 1) * r, r};
    }
}

static void print_packing(int n, const Circle circles[]) {
    printf("{\"circles\":[");
    for (int i = 0; i < n; i++) {
        Circle c = circles[i];
        printf("%s[\"%.15f\",\"%.15f\",\"%.15f\"]", i == 0 ? "" : ",", c.x, c.y, c.r - MARGIN);
    }
    printf("]}\n");
}

int main(void) {
    static Circle circles[MAX_CIRCLES];
    Instance instance = read_instance();
    // A first answer costs little, and stands if the fuel runs out before the next.
    fill_grid(instance, circles);
    print_packing(instance.n, circles);
    // Search here, and print each packing that is better than the last.
    return EXIT_SUCCESS;
}
