#include "adapter.hpp"

namespace {

void set(GLenum feature, bool on) { on ? glEnable(feature) : glDisable(feature); }

void apply(const kakera::Draw& draw, std::span<const GLuint> textures) {
  const kakera::Material& material = draw.material;
  set(GL_DEPTH_TEST, draw.depth_test);
  glDepthFunc(GL_LEQUAL);
  glDepthMask(draw.depth_write ? GL_TRUE : GL_FALSE);
  set(GL_CULL_FACE, !material.double_sided);
  set(GL_BLEND, material.blend != kakera::Blend::Opaque);
  glBlendFunc(GL_SRC_ALPHA, material.blend == kakera::Blend::Additive ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA);
  set(GL_ALPHA_TEST, material.alpha_cutoff > 0);
  glAlphaFunc(GL_GEQUAL, material.alpha_cutoff);

  set(GL_TEXTURE_2D, material.texture != kakera::no_texture);
  if (material.texture != kakera::no_texture) {
    constexpr std::array<GLint, 3> wraps{GL_REPEAT, GL_MIRRORED_REPEAT, GL_CLAMP_TO_EDGE};
    glBindTexture(GL_TEXTURE_2D, textures[material.texture]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wraps[static_cast<int>(draw.wrap)]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wraps[static_cast<int>(draw.wrap)]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, material.crisp ? GL_NEAREST : GL_LINEAR);
  }
}

} // namespace

void draw_layer(const kakera::Triangles& triangles, kakera::Layer layer, const kakera::View& view,
                std::span<const GLuint> textures) {
  glPushAttrib(GL_ALL_ATTRIB_BITS);
  glEnableClientState(GL_VERTEX_ARRAY);
  glEnableClientState(GL_TEXTURE_COORD_ARRAY);
  glEnableClientState(GL_COLOR_ARRAY);
  glMatrixMode(GL_PROJECTION);
  for (const kakera::FlatBatch& batch : triangles.batches) {
    if (batch.draw->layer == layer) {
      apply(*batch.draw, textures);
      glLoadMatrixf(kakera::clip_matrix(view, *batch.draw).data());
      const kakera::FlatVertex& first = triangles.vertices[batch.first];
      glVertexPointer(3, GL_FLOAT, sizeof first, &first.position);
      glTexCoordPointer(2, GL_FLOAT, sizeof first, &first.uv);
      glColorPointer(4, GL_FLOAT, sizeof first, &first.color);
      glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(batch.count));
    }
  }
  glPopAttrib();
}
