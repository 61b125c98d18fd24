// Makes cglm write capture.jsonl. Save this as probe.cpp, then:
//
//   c++ -std=c++17 probe.cpp -o probe && ./probe
//   bearing verify capture.jsonl --expect opengl

#include <algorithm>

#include <cglm/cglm.h>
#include <cglm/version.h>

const std::string libraryName = "cglm";
const std::string libraryVersion =
    std::to_string(CGLM_VERSION_MAJOR) + "." + std::to_string(CGLM_VERSION_MINOR) + "." + std::to_string(CGLM_VERSION_PATCH);
const Numbers worldUp = {0, 1, 0};
const bool anglesInDegrees = false, fovInDegrees = false;
const Numbers namedRight = {}, namedUp = {}, namedForward = {};

Numbers flat(mat4 m) {
    Numbers all;
    for (int i = 0; i < 4; i++) all.insert(all.end(), m[i], m[i] + 4);
    return all;
}

Numbers compose(Numbers position, Numbers rotation, Numbers scale) {
    versor q = {rotation[0], rotation[1], rotation[2], rotation[3]};
    mat4 m;
    glm_translate_make(m, position.data());
    glm_quat_rotate(m, q, m);
    glm_scale(m, scale.data());
    return flat(m);
}

Numbers toLocal(Numbers matrix, Numbers point) {
    mat4 m, inverse;
    for (int i = 0; i < 4; i++) std::copy_n(&matrix[4 * i], 4, m[i]);
    glm_mat4_inv(m, inverse);
    glm_mat4_mulv3(inverse, point.data(), 1, point.data());
    return point;
}

Numbers fromAngles(Numbers angles) {
    mat4 m;
    versor q;
    glm_euler(angles.data(), m);
    glm_mat4_quat(m, q);
    return {q, q + 4};
}

Numbers toAngles(Numbers rotation) {
    versor q = {rotation[0], rotation[1], rotation[2], rotation[3]};
    mat4 m;
    Numbers angles(3);
    glm_quat_mat4(q, m);
    glm_euler_angles(m, angles.data());
    return angles;
}

Numbers perspective(float fov, float aspect, float zNear, float zFar) {
    mat4 m;
    glm_perspective(fov, aspect, zNear, zFar, m);
    return flat(m);
}

Numbers look(Numbers position, Numbers target, Numbers up) {
    mat4 view, world;
    glm_lookat(position.data(), target.data(), up.data(), view);
    glm_mat4_inv(view, world);
    return flat(world);
}

std::optional<float> screenX(Numbers position, Numbers target, Numbers up, Numbers point) {
    mat4 view, projection, both;
    vec4 viewport = {-1, -1, 2, 2};
    vec3 drawn;
    glm_lookat(position.data(), target.data(), up.data(), view);
    glm_perspective(1.2f, 1, 0.5f, 100, projection);
    glm_mat4_mul(projection, view, both);
    glm_project(point.data(), both, viewport, drawn);
    return drawn[0];
}
