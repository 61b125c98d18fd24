// Makes a C or C++ library write capture.jsonl. Save this as probe.cpp, fill in the blanks, then:
//
//   c++ -std=c++17 probe.cpp -o probe && ./probe
//   bearing verify capture.jsonl
//
// Vectors, quaternions and matrices are lists of 3, 4 and 16 numbers, in the library's
// own order: convert nothing. Leave empty whatever the library cannot do.
// "bearing probe cglm" prints this script with its blanks filled in.

#include <cmath>
#include <fstream>
#include <iostream>
#include <locale>
#include <optional>
#include <sstream>
#include <string>
#include <vector>

using Numbers = std::vector<float>;

// ---- The blanks start here. ----

const std::string libraryName = "my library", libraryVersion = "";
const Numbers worldUp = {0, 1, 0}; // as given to look-at
const bool anglesInDegrees = false, fovInDegrees = false;

// The axes that the library has names for, such as {1, 0, 0}.
const Numbers namedRight = {}, namedUp = {}, namedForward = {};

// The matrix of a thing with this position, quaternion and scale.
Numbers compose(Numbers position, Numbers rotation, Numbers scale) { return {}; }

// The local coordinates of a world point, for a thing with this matrix.
Numbers toLocal(Numbers matrix, Numbers point) { return {}; }

// The quaternion of three Euler angles, and the angles of a quaternion.
Numbers fromAngles(Numbers angles) { return {}; }
Numbers toAngles(Numbers rotation) { return {}; }

// The projection matrix, for a vertical field of view.
Numbers perspective(float fov, float aspect, float zNear, float zFar) { return {}; }

// The world matrix of a camera that faces the target. Invert a view matrix.
Numbers look(Numbers position, Numbers target, Numbers up) { return {}; }

// Where that camera draws the point: below 0 in the left half of its picture, above 0 in the right.
std::optional<float> screenX(Numbers position, Numbers target, Numbers up, Numbers point) { return {}; }

// ---- The blanks end here. ----

namespace probe {

float between(double low, double high) {
    static long long state = 20250111;
    state = state * 48271 % 2147483647;
    return float(low + (high - low) * double(state) / 2147483647);
}

float either(double low, double high) {
    float size = between(low, high);
    return between(0, 1) < 0.5f ? -size : size;
}

Numbers draw(int count, float pick(double, double), double low, double high) {
    Numbers all(count);
    for (float &x : all) x = pick(low, high);
    return all;
}

float inUnit(float radians, bool degrees) { return degrees ? radians * 57.29578f : radians; }

// The json functions return "" for a blank that is not filled in.
std::string json(float number) {
    std::ostringstream out;
    out.imbue(std::locale::classic());
    out.precision(9);
    out << number;
    return out.str();
}

std::string json(const Numbers &numbers) {
    std::string text;
    for (float x : numbers) text += (text.empty() ? "[" : ",") + json(x);
    return text.empty() ? text : text + "]";
}

std::string json(const std::string &words) {
    std::string text = "\"";
    for (char c : words) text += c == '"' || c == '\\' ? std::string{'\\', c} : std::string{c};
    return text + "\"";
}

struct Field {
    std::string key, text;
    template <class T> Field(const char *key, const T &value) : key(key), text(json(value)) {}
};

std::vector<std::string> rows;

void row(const std::string &kind, const std::vector<Field> &fields) {
    std::string text = "{\"kind\":" + json(kind);
    for (const Field &field : fields) {
        if (field.text.empty()) return;
        text += "," + json(field.key) + ":" + field.text;
    }
    if (!fields.empty()) rows.push_back(text + "}");
}

void askAboutAxes() {
    std::vector<Field> named;
    for (Field field : {Field{"right", namedRight}, Field{"up", namedUp}, Field{"forward", namedForward}}) {
        if (!field.text.empty()) named.push_back(field);
    }
    row("axes", named);
}

void askAboutPoses() {
    Numbers position = draw(3, either, 1, 9), rotation = draw(4, either, 0.2, 1), scale = draw(3, between, 0.5, 2.5);
    float length = std::hypot(std::hypot(rotation[0], rotation[1]), std::hypot(rotation[2], rotation[3]));
    for (float &x : rotation) x /= length;
    Numbers matrix = ::compose(position, rotation, scale);
    row("compose", {{"position", position}, {"rotation", rotation}, {"scale", scale}, {"matrix", matrix}});

    Numbers point = draw(3, either, 1, 9);
    if (!matrix.empty()) row("local", {{"matrix", matrix}, {"point", point}, {"local", ::toLocal(matrix, point)}});

    Numbers angles = draw(3, either, 0.2, 3);
    for (float &x : angles) x = inUnit(x, anglesInDegrees);
    row("euler", {{"angles", angles}, {"rotation", ::fromAngles(angles)}});
    row("angles", {{"angles", ::toAngles(rotation)}, {"rotation", rotation}});
}

void askAboutCameras() {
    float fov = inUnit(between(0.9, 1.5), fovInDegrees), aspect = between(1.2, 2), zNear = between(0.5, 2), zFar = between(50, 200);
    row("perspective", {{"fov", fov}, {"aspect", aspect}, {"near", zNear}, {"far", zFar}, {"matrix", ::perspective(fov, aspect, zNear, zFar)}});

    Numbers position = draw(3, either, 1, 9), ahead = draw(3, either, 3, 8), target(3), beside(3);
    float offset = either(0.2, 0.4);
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3, k = (i + 2) % 3;
        target[i] = position[i] + ahead[i];
        beside[i] = target[i] + offset * (ahead[j] * worldUp[k] - ahead[k] * worldUp[j]);
    }
    row("look", {{"position", position}, {"target", target}, {"up", worldUp}, {"matrix", ::look(position, target, worldUp)}});

    if (std::optional<float> x = ::screenX(position, target, worldUp, beside)) {
        // A number that is not finite has no side, and bearing verify refuses the row.
        std::string side = !std::isfinite(*x) ? json(*x) : *x < 0 ? "left" : "right";
        row("screen", {{"position", position}, {"target", target}, {"up", worldUp}, {"point", beside}, {"side", side}});
    }
}

} // namespace probe

int main() {
    probe::row("engine", {{"name", libraryName}, {"version", libraryVersion}, {"format", 1.0f}});
    probe::askAboutAxes();
    for (int i = 0; i < 12; i++) {
        probe::askAboutPoses();
        probe::askAboutCameras();
    }
    if (probe::rows.size() == 1) {
        std::cerr << "No blank is filled in, so there is nothing to capture.\n";
        return 1;
    }

    std::ofstream out("capture.jsonl");
    for (const std::string &row : probe::rows) out << row << '\n';
    if (!out.flush()) {
        std::cerr << "Cannot write capture.jsonl\n";
        return 1;
    }
}
