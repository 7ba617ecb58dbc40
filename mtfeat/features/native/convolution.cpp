// The forward and backward pass of the residual convolution layers that convolution.py describes.
#include "convolution.h"

namespace features {
namespace {

// Returns the position at an offset from a token. Past one end of the batch, it goes on from the other.
size_t wrapped(size_t token, int offset, size_t tokens) {
  ptrdiff_t at = ptrdiff_t(token) + offset;
  while (at < 0) at += tokens;
  while (at >= ptrdiff_t(tokens)) at -= tokens;
  return at;
}

// Concatenates, for each token, the states under the kernel. A tap is one of the kernel's offsets.
WIDEST_VECTORS void gather_windows(const Matrix& states, const std::vector<int>& offsets, const Matrix& windows) {
  const size_t width = states.columns;
  for (size_t token = 0; token < states.rows; ++token) {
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

Matrix ConvolutionPass::forward(const Matrix& inputs) {
  Matrix states = inputs;
  for (size_t layer = 0; layer < layers_.size(); ++layer) {
    const Matrix& weights = layers_[layer].dense.weights;
    LayerPass& pass = passes_[layer];
    pass.inputs = states;
    forward_windows_.resize(inputs.rows, weights.rows);
    pass.outputs.resize(inputs.rows, inputs.columns);
    pass.states.resize(inputs.rows, inputs.columns);
    gather_windows(states, layers_[layer].offsets, forward_windows_);
    multiply(forward_windows_, weights, pass.outputs);
    add_relu(states.data, pass.outputs.data, states.size(), pass.states.data);
    states = pass.states;
  }
  return states;
}

void ConvolutionPass::backward(const Matrix& gradient) {
  for (size_t layer = layers_.size(); layer-- > 0;) {
    const Matrix output_gradient = find_output_gradient(layer, gradient);
    add_input_gradient(layer, gradient);
    find_weight_gradient(layer, inputs(layer), output_gradient);
  }
}

Matrix ConvolutionPass::find_output_gradient(size_t layer, const Matrix& gradient) {
  LayerPass& pass = passes_[layer];
  pass.output_gradient.resize(gradient.rows, gradient.columns);
  relu_backward(gradient.data, pass.outputs.data, gradient.size(), pass.output_gradient.data);
  return pass.output_gradient;
}

void ConvolutionPass::add_input_gradient(size_t layer, const Matrix& gradient) {
  const std::vector<int>& offsets = layers_[layer].offsets;
  const Matrix& weights = layers_[layer].dense.weights;
  const size_t width = gradient.columns;
  tap_gradient_.resize(gradient.rows, width);
  for (size_t tap = 0; tap < offsets.size(); ++tap) {
    multiply(passes_[layer].output_gradient, Transposed{weights.slice(tap * width, (tap + 1) * width)}, tap_gradient_);
    add_at_offset(tap_gradient_, offsets[tap], gradient);
  }
}

void ConvolutionPass::find_weight_gradient(size_t layer, const Matrix& inputs, const Matrix& output_gradient) {
  const Matrix& weights = layers_[layer].dense.weights;
  LayerPass& pass = passes_[layer];
  backward_windows_.resize(inputs.rows, weights.rows);
  pass.weight_gradient.resize(weights.rows, weights.columns);
  gather_windows(inputs, layers_[layer].offsets, backward_windows_);
  multiply(Transposed{backward_windows_}, output_gradient, pass.weight_gradient);
}

}  // namespace features
