// Gradient steps for the joint model.
//
// A minibatch is cut into a fixed number of slices, whose gradients are computed in parallel. Only the words' output
// vectors learn token by token, since a common word's would overshoot with a whole batch's steps; for them the slices take
// turns. The other weights take their steps once no slice will read them again. So the result does not depend on the number
// of threads.
#pragma once

#include <deque>

#include "common/team.h"
#include "joint_pass.h"

namespace features {

using mtfeat::Team;

class JointTrainer {
 public:
  JointTrainer(JointNetwork network, uint64_t seed);
  JointTrainer(const JointTrainer&) = delete;

  // `batch_starts` has the first pair of each batch, and the number of pairs.
  void train(const SentencePairs& pairs, Slice<int64_t> batch_starts, Slice<double> rate_factors, size_t threads);

 private:
  struct Batch;

  void learn(Batch& batch, Team& team);
  void find_gradients(Batch& batch, const Team& team);
  void descend_lexicons(Batch& batch, size_t slice, const Team& team);

  JointNetwork network_;
  std::deque<JointPass> passes_;
};

}  // namespace features
