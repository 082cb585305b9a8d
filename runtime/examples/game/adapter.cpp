#include "adapter.hpp"

#include <cstdlib>
#include <stdexcept>

namespace {

using kakera::Vertex;

// The buffer `pieces` holds all the poses, then the poses to light by, and then the tints.
constexpr const char* vertex_shader = R"(#version 140
  in vec3 position;
  in vec3 normal;
  in vec2 uv;
  in vec4 color;
  in int piece;
  uniform samplerBuffer pieces;
  uniform int piece_count;
  uniform mat4 to_clip;
  uniform vec2 uv_offset;
  uniform vec4 base_color;
  uniform vec3 emissive, eye;
  uniform float head_on; // Glass has this much of its alpha when it is seen head on.
  uniform bool lit, in_pixels, double_sided;
  out vec2 texel;
  out vec4 shade, tint;

  mat3x4 rows_at(int at) { return mat3x4(texelFetch(pieces, at), texelFetch(pieces, at + 1), texelFetch(pieces, at + 2)); }

  void main() {
    gl_Position = to_clip * vec4(vec4(position, 1.0) * rows_at(3 * piece), 1.0);
    texel = uv + uv_offset;
    shade = base_color * color;
    tint = texelFetch(pieces, 6 * piece_count + piece);
    if (lit) {
      mat3x4 solid = rows_at(3 * (piece_count + piece));
      vec3 facing = normalize(normal * mat3(solid) * vec3(1.0, in_pixels ? -1.0 : 1.0, 1.0) + 1e-12);
      float sunward = dot(facing, vec3(0.41, 0.78, 0.47));
      shade.rgb = min(shade.rgb * (0.55 + 0.45 * (double_sided ? abs(sunward) : max(sunward, 0.0))) + emissive, 1.0);
      vec3 sight = in_pixels ? vec3(0.0, 0.0, 1.0) : normalize(vec4(position, 1.0) * solid - eye);
      tint.a *= mix(1.0 - abs(dot(sight, facing)), 1.0, head_on);
    }
  })";

constexpr const char* fragment_shader = R"(#version 140
  in vec2 texel;
  in vec4 shade, tint;
  uniform sampler2D picture;
  uniform bool textured;
  uniform float cutoff;
  uniform vec3 glow;
  out vec4 result;

  void main() {
    vec4 own = shade * (textured ? texture(picture, texel) : vec4(1.0));
    if (own.a < cutoff) {
      discard;
    }
    result = own * tint + vec4(glow, 0.0);
  })";

enum Attribute : GLuint { Position, Normal, Uv, Color, Piece };

GLuint link_program() {
  const GLuint program = glCreateProgram();
  for (const auto& [kind, source] :
       {std::pair(GL_VERTEX_SHADER, vertex_shader), {GL_FRAGMENT_SHADER, fragment_shader}}) {
    const GLuint shader = glCreateShader(kind);
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
  }
  for (GLuint attribute = Position; const char* name : {"position", "normal", "uv", "color", "piece"}) {
    glBindAttribLocation(program, attribute++, name);
  }
  glLinkProgram(program);
  GLint linked = 0;
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  if (linked == 0) {
    std::array<char, 1024> log{};
    glGetProgramInfoLog(program, log.size(), nullptr, log.data());
    throw std::runtime_error(std::string("The shaders do not link: ") + log.data());
  }
  return program;
}

/// OpenGL takes an offset into a buffer as a pointer.
const void* at_byte(std::size_t offset) {
  return reinterpret_cast<const void*>(offset); // NOLINT(performance-no-int-to-ptr)
}

template <class T>
void write(GLenum target, std::size_t offset, std::span<const T> values) {
  glBufferSubData(target, static_cast<GLintptr>(offset), static_cast<GLsizeiptr>(values.size_bytes()), values.data());
}

template <class T>
void upload(GLenum target, GLuint buffer, const std::vector<T>& values) {
  glBindBuffer(target, buffer);
  glBufferData(target, static_cast<GLsizeiptr>(values.size() * sizeof(T)), values.data(), GL_STATIC_DRAW);
}

} // namespace

std::unique_ptr<PosedAdapter> PosedAdapter::make() {
  const auto* version = reinterpret_cast<const char*>(glGetString(GL_VERSION));
  return std::strtod(version, nullptr) > 3.05 ? std::make_unique<PosedAdapter>() : nullptr;
}

PosedAdapter::PosedAdapter() : program_(link_program()) {
  glGenBuffers(1, &piece_buffer_);
  glGenTextures(1, &piece_texture_);
}

PosedAdapter::~PosedAdapter() {
  forget_meshes();
  glDeleteTextures(1, &piece_texture_);
  glDeleteBuffers(1, &piece_buffer_);
  glDeleteProgram(program_);
}

void PosedAdapter::forget_meshes() {
  for (const auto& [id, mesh] : meshes_) {
    glDeleteVertexArrays(1, &mesh.array);
    glDeleteBuffers(2, mesh.buffers.data());
  }
  meshes_.clear();
}

void PosedAdapter::bind_mesh(const kakera::Draw& draw) {
  Uploaded& mesh = meshes_[draw.mesh_id];
  if (mesh.array == 0) {
    glGenVertexArrays(1, &mesh.array);
    glGenBuffers(2, mesh.buffers.data());
    glBindVertexArray(mesh.array);
    upload(GL_ARRAY_BUFFER, mesh.buffers[0], draw.mesh->vertices);
    upload(GL_ELEMENT_ARRAY_BUFFER, mesh.buffers[1], draw.mesh->indices);
    glVertexAttribPointer(Position, 3, GL_FLOAT, GL_FALSE, sizeof(Vertex), at_byte(offsetof(Vertex, position)));
    glVertexAttribPointer(Normal, 3, GL_FLOAT, GL_FALSE, sizeof(Vertex), at_byte(offsetof(Vertex, normal)));
    glVertexAttribPointer(Uv, 2, GL_FLOAT, GL_FALSE, sizeof(Vertex), at_byte(offsetof(Vertex, uv)));
    glVertexAttribPointer(Color, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(Vertex), at_byte(offsetof(Vertex, color)));
    glVertexAttribIPointer(Piece, 1, GL_INT, sizeof(Vertex), at_byte(offsetof(Vertex, piece)));
    for (const GLuint attribute : {Position, Normal, Uv, Color, Piece}) {
      glEnableVertexAttribArray(attribute);
    }
  }
  glBindVertexArray(mesh.array);
  glBindBuffer(GL_ARRAY_BUFFER, mesh.buffers[0]);
  if (mesh.replaced > draw.vertices.size()) {
    write(GL_ARRAY_BUFFER, 0, std::span(draw.mesh->vertices).first(mesh.replaced));
  }
  write(GL_ARRAY_BUFFER, 0, draw.vertices);
  mesh.replaced = draw.vertices.size();
}

void PosedAdapter::upload_pieces(const kakera::Draw& draw) const {
  const std::size_t poses = draw.poses.size_bytes();
  glBindBuffer(GL_TEXTURE_BUFFER, piece_buffer_);
  glBufferData(GL_TEXTURE_BUFFER, static_cast<GLsizeiptr>(2 * poses + draw.tints.size_bytes()), nullptr,
               GL_STREAM_DRAW);
  write(GL_TEXTURE_BUFFER, 0, draw.poses);
  write(GL_TEXTURE_BUFFER, poses, draw.solid_poses.empty() ? draw.poses : draw.solid_poses);
  write(GL_TEXTURE_BUFFER, 2 * poses, draw.tints);
  glActiveTexture(GL_TEXTURE1);
  glBindTexture(GL_TEXTURE_BUFFER, piece_texture_);
  glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, piece_buffer_);
  glActiveTexture(GL_TEXTURE0);
}

void PosedAdapter::set_uniforms(const kakera::Draw& draw, const kakera::View& view) const {
  const kakera::Material& material = draw.material;
  const auto at = [this](const char* name) { return glGetUniformLocation(program_, name); };
  const auto set_flag = [&](const char* name, bool on) { glUniform1i(at(name), on ? 1 : 0); };
  // This game reads only the base texture, and blends the glass that it cannot refract.
  const kakera::Color emissive =
      material.emissive_texture == kakera::no_texture ? material.emissive : kakera::Color{0, 0, 0};
  const float head_on = material.shading == kakera::Shading::Glass ? material.rim : 1 - 0.7F * material.transmission;
  glUniform1i(at("pieces"), 1);
  glUniform1i(at("piece_count"), static_cast<GLint>(draw.poses.size()));
  glUniformMatrix4fv(at("to_clip"), 1, GL_FALSE, kakera::clip_matrix(view, draw).data());
  glUniform2f(at("uv_offset"), draw.uv_offset.x, draw.uv_offset.y);
  glUniform4f(at("base_color"), material.color.r, material.color.g, material.color.b, material.color.a);
  glUniform3f(at("emissive"), emissive.r, emissive.g, emissive.b);
  glUniform3f(at("glow"), draw.glow.r, draw.glow.g, draw.glow.b);
  glUniform3f(at("eye"), view.camera.position.x, view.camera.position.y, view.camera.position.z);
  glUniform1f(at("head_on"), head_on);
  glUniform1f(at("cutoff"), material.alpha_cutoff);
  set_flag("lit", material.shading != kakera::Shading::Unlit);
  set_flag("in_pixels", draw.layer != kakera::Layer::World && draw.solid_poses.empty());
  set_flag("double_sided", material.double_sided);
  set_flag("textured", material.texture != kakera::no_texture);
}

void PosedAdapter::draw(const kakera::Frame& frame, kakera::Layer layer, const kakera::View& view,
                        std::span<const GLuint> textures) {
  glPushAttrib(GL_ALL_ATTRIB_BITS);
  glUseProgram(program_);
  for (const kakera::Draw& draw : frame.draws()) {
    if (draw.layer != layer || draw.mesh == nullptr) {
      continue;
    }
    apply_state(draw, textures);
    bind_mesh(draw);
    upload_pieces(draw);
    set_uniforms(draw, view);
    counts_.clear();
    offsets_.clear();
    for (const kakera::IndexRange range : draw.ranges) {
      counts_.push_back(static_cast<GLsizei>(range.count));
      offsets_.push_back(at_byte(range.first * sizeof(std::uint32_t)));
    }
    glMultiDrawElements(GL_TRIANGLES, counts_.data(), GL_UNSIGNED_INT, offsets_.data(),
                        static_cast<GLsizei>(counts_.size()));
  }
  glBindVertexArray(0);
  glBindBuffer(GL_ARRAY_BUFFER, 0);
  glUseProgram(0);
  glPopAttrib();
}
