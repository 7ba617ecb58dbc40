// The residual convolution layers of convolution.py, with their gradients.
#pragma once

#include "common/team.h"
#include "optimisers.h"

namespace features {

using mtfeat::Team;

struct ConvolutionLayer {
  std::vector<int> offsets;  // of the tokens that it reads
  DenseWeights dense;
};

using Layers = std::vector<ConvolutionLayer>;

// Calls work(begin, end) for each half of a batch's tokens.
void for_each_half(Team& team, size_t tokens, const std::function<void(size_t, size_t)>& work);

// The forward and the backward pass over one batch. A matrix has a row for each token, and the padding is circular.
class ConvolutionPass {
 public:
  explicit ConvolutionPass(const Layers& layers) : layers_(layers), passes_(layers.size()) {}

  // Returns the hidden states, which the caller may change.
  Matrix forward(const Matrix& inputs, Team& team);

  // `gradient` comes in as that of the hidden states, and is changed in place to that of the inputs.
  void backward(const Matrix& gradient, Team& team);

  // Valid after `backward`.
  const Matrix& weight_gradient(size_t layer) const { return passes_[layer].weight_gradient; }

 private:
  struct LayerPass {
    Buffer windows;  // the input states under the kernel, concatenated
    Buffer outputs;  // before the ReLU
    Buffer states;   // the input states plus the ReLU of the outputs
    Buffer output_gradient;
    Buffer weight_gradient;
  };

  const Layers& layers_;
  std::vector<LayerPass> passes_;
  Buffer tap_gradient_;  // of the input states at one of the kernel's offsets
};

}  // namespace features
