// A starter bot: each base saves up, then sends half of its units to the nearest rival base.
//
// g++ -O2 -o starter examples/starter.cpp && cargo arena play --seed 3 --exec ./starter

#include <cmath>
#include <iostream>
#include <vector>

constexpr int ME = 0;
// A base grows faster with every hundred units, up to 1000.
constexpr int FULL = 900;

struct Base {
    int x, y, owner, units;
};

// Returns source, target, source, target...: no more orders than there are bases.
std::vector<int> choose_orders(const std::vector<Base>& bases) {
    const int count = static_cast<int>(bases.size());
    std::vector<int> orders;
    for (int source = 0; source < count; source++) {
        const Base& base = bases[source];
        if (base.owner != ME || base.units < FULL) continue;
        const auto distance = [&](int to) {
            return std::hypot(bases[to].x - base.x, bases[to].y - base.y);
        };
        int target = -1;
        for (int to = 0; to < count; to++) {
            if (bases[to].owner != ME && (target < 0 || distance(to) < distance(target))) {
                target = to;
            }
        }
        if (target >= 0) orders.insert(orders.end(), {source, target});
    }
    return orders;
}

int read_number() {
    int number = 0;
    std::cin >> number;
    return number;
}

std::vector<int> read_list() {
    std::vector<int> values(read_number());
    for (int& value : values) std::cin >> value;
    return values;
}

void write_list(const std::vector<int>& values) {
    std::cout << values.size() << '\n';
    for (int value : values) std::cout << value << '\n';
    std::cout.flush();
}

int main() {
    std::ios::sync_with_stdio(false);
    const std::vector<int> points = read_list();
    [[maybe_unused]] const int speed = read_number();
    write_list({});
    while (true) {
        const std::vector<int> garrisons = read_list();
        [[maybe_unused]] const std::vector<int> troops = read_list();  // owner, units, x, y of each
        if (!std::cin) return 0;  // The game is over.
        std::vector<Base> bases;
        for (std::size_t i = 0; i < points.size(); i += 2) {
            bases.push_back({points[i], points[i + 1], garrisons[i], garrisons[i + 1]});
        }
        write_list(choose_orders(bases));
    }
}
