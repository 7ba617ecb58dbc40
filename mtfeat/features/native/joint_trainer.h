// Gradient steps for the joint model.
//
// A batch is cut into a fixed number of shards, whose gradients are computed at once. Only the words' output vectors
// learn token by token, since a common word's would overshoot with a whole batch's steps; for them the shards take turns.
// Then the other groups of weights take their steps at once. So the result does not depend on the number of threads.
#pragma once

#include <deque>

#include "joint_shard.h"

namespace features {

class JointTrainer {
 public:
  JointTrainer(JointNetwork network, uint64_t seed);
  JointTrainer(const JointTrainer&) = delete;

  // `batch_starts` has the first pair of each batch, and the number of pairs.
  void train(const SentencePairs& pairs, Slice<int64_t> batch_starts, Slice<double> rate_factors, size_t threads);

 private:
  void descend(size_t shards, float rate_factor, Team& team);

  JointNetwork network_;
  std::deque<JointShard> shards_;
};

}  // namespace features
