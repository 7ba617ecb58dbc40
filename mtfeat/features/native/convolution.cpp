// The forward and backward pass of the residual convolution layers that convolution.py describes.
#include "convolution.h"

namespace features {
namespace {

// BLAS multiplies tiles of rows, and rounds an incomplete tile differently. This is a multiple of their usual heights.
constexpr size_t kTileRows = 24;

// Returns the position at an offset from a token. Past one end of the batch, it goes on from the other.
size_t wrapped(size_t token, int offset, size_t tokens) {
  ptrdiff_t at = ptrdiff_t(token) + offset;
  while (at < 0) at += tokens;
  while (at >= ptrdiff_t(tokens)) at -= tokens;
  return at;
}

// Concatenates, for each token, the states under the kernel. A tap is one of the kernel's offsets.
WIDEST_VECTORS void gather_windows(const Matrix& states, const std::vector<int>& offsets, size_t begin, size_t end,
                                   const Matrix& windows) {
  const size_t width = states.columns;
  for (size_t token = begin; token < end; ++token) {
    for (size_t tap = 0; tap < offsets.size(); ++tap) {
      copy(states[wrapped(token, offsets[tap], states.rows)], width, windows[token] + tap * width);
    }
  }
}

// Adds each token's row of `taps` to the row of the token at the offset.
WIDEST_VECTORS void add_at_offset(const Matrix& taps, int offset, const Matrix& states) {
  const size_t shift = wrapped(0, offset, states.rows);
  add(states[shift], 1, taps[0], (states.rows - shift) * states.columns);
  add(states[0], 1, taps[states.rows - shift], shift * states.columns);
}

WIDEST_VECTORS void add_relu(const float* inputs, const float* outputs, size_t size, float* __restrict sums) {
  for (size_t at = 0; at < size; ++at) {
    const float active = outputs[at] > 0 ? outputs[at] : 0;
    sums[at] = inputs[at] + active;
  }
}

WIDEST_VECTORS void relu_backward(const float* gradient, const float* outputs, size_t size, float* __restrict passed) {
  for (size_t at = 0; at < size; ++at) {
    const float each = gradient[at];
    passed[at] = outputs[at] > 0 ? each : 0;
  }
}

}  // namespace

void for_each_half(Team& team, size_t tokens, const std::function<void(size_t, size_t)>& work) {
  const size_t middle = tokens / 2 / kTileRows * kTileRows;
  if (middle == 0) return work(0, tokens);
  team.run(2, [&](size_t half) {
    if (half == 0) work(middle, tokens);  // the longer half first
    else work(0, middle);
  });
}

Matrix ConvolutionPass::forward(const Matrix& inputs, Team& team) {
  Matrix states = inputs;
  for (size_t layer = 0; layer < layers_.size(); ++layer) {
    const Matrix& weights = layers_[layer].dense.weights;
    LayerPass& pass = passes_[layer];
    pass.windows.resize(inputs.rows, weights.rows);
    pass.outputs.resize(inputs.rows, inputs.columns);
    pass.states.resize(inputs.rows, inputs.columns);
    for_each_half(team, inputs.rows, [&](size_t begin, size_t end) {
      const Matrix outputs = pass.outputs.slice(begin, end);
      gather_windows(states, layers_[layer].offsets, begin, end, pass.windows);
      multiply(pass.windows.slice(begin, end), weights, outputs);
      add_relu(states[begin], outputs.data, outputs.size(), pass.states[begin]);
    });
    states = pass.states;
  }
  return states;
}

void ConvolutionPass::backward(const Matrix& gradient, Team& team) {
  const size_t width = gradient.columns;
  tap_gradient_.resize(gradient.rows, width);
  for (size_t layer = layers_.size(); layer-- > 0;) {
    const std::vector<int>& offsets = layers_[layer].offsets;
    const Matrix& weights = layers_[layer].dense.weights;
    LayerPass& pass = passes_[layer];
    pass.output_gradient.resize(gradient.rows, width);
    pass.weight_gradient.resize(weights.rows, weights.columns);
    for_each_half(team, gradient.rows, [&](size_t begin, size_t end) {
      relu_backward(gradient[begin], pass.outputs[begin], (end - begin) * width, pass.output_gradient[begin]);
    });
    // One job finds the gradient of the weights, and the other that of the layer's input.
    team.run(2, [&](size_t job) {
      if (job == 1) return multiply(Transposed{pass.windows}, pass.output_gradient, pass.weight_gradient);
      for (size_t tap = 0; tap < offsets.size(); ++tap) {
        multiply(pass.output_gradient, Transposed{weights.slice(tap * width, (tap + 1) * width)}, tap_gradient_);
        add_at_offset(tap_gradient_, offsets[tap], gradient);
      }
    });
  }
}

}  // namespace features
