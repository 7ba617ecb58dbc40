// The residual convolution layers of convolution.py, with their gradients.
#pragma once

#include "optimisers.h"

namespace features {

struct ConvolutionLayer {
  std::vector<int> offsets;  // of the tokens that it reads
  DenseWeights dense;
};

using Layers = std::vector<ConvolutionLayer>;

// The forward and the backward pass over one batch. A matrix has a row for each token, and the padding is circular.
class ConvolutionPass {
 public:
  explicit ConvolutionPass(const Layers& layers) : layers_(layers), passes_(layers.size()) {}

  // Returns the hidden states, which the caller may change. The inputs must stay as they are until the pass ends.
  Matrix forward(const Matrix& inputs);

  // `gradient` comes in as that of the hidden states, and is changed in place to that of the inputs.
  void backward(const Matrix& gradient);

  // The steps of `backward` for one layer. After the first, two threads may take the other two at once.
  Matrix find_output_gradient(size_t layer, const Matrix& gradient);
  void add_input_gradient(size_t layer, const Matrix& gradient);
  void find_weight_gradient(size_t layer, const Matrix& inputs, const Matrix& output_gradient);

  const Matrix& inputs(size_t layer) const { return passes_[layer].inputs; }
  const Matrix& weight_gradient(size_t layer) const { return passes_[layer].weight_gradient; }

 private:
  struct LayerPass {
    Matrix inputs;
    Buffer outputs;  // before the ReLU
    Buffer states;   // the input states plus the ReLU of the outputs
    Buffer output_gradient;
    Buffer weight_gradient;
  };

  const Layers& layers_;
  std::vector<LayerPass> passes_;
  // The input states under the kernel, concatenated. For the weights' gradient they are gathered again, which is quicker
  // than fetching them from another core's cache.
  Buffer forward_windows_;
  Buffer backward_windows_;
  Buffer tap_gradient_;  // of the input states at one of the kernel's offsets
};

}  // namespace features
