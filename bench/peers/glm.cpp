#include "glm_calls.h"

const Peer glm_peer = peer_of<GLM>(cull_boxes<GLM>);
