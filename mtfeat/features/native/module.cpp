// The loops that NumPy is slow at: the sparse updates of the networks, and Batch.place_sums.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>
#include <vector>

#include "builtin/vectors.h"
#include "common/binding.h"

namespace {

using mtfeat::add, mtfeat::dot, mtfeat::kLanes;

template <class Number, size_t Dimensions>
using Dense = nb::ndarray<Number, nb::ndim<Dimensions>, nb::c_contig, nb::device::cpu>;
using Numbers = mtfeat::Numpy<int32_t>;

constexpr size_t kLookAhead = 8;

inline void prefetch(const float* vector, size_t width) {
  for (size_t at = 0; at < width; at += kLanes) __builtin_prefetch(vector + at);
}

// Embeddings, each with its own AdaGrad step size.
struct Embeddings {
  Embeddings(Dense<float, 2> vectors, Dense<float, 1> squares)
      : vectors(vectors), squares(squares), width(vectors.shape(1)) {
    if (width % kLanes || squares.size() != vectors.shape(0)) throw std::invalid_argument("the shapes differ");
  }
  float* row(size_t number) const { return vectors.data() + number * width; }
  // The gradient is `factor` times `direction`, and `square` is its mean square.
  void descend(size_t number, float factor, const float* direction, float square, float rate) const {
    add(row(number), -rate * factor / std::sqrt(squares.data()[number] += square), direction, width);
  }

  Dense<float, 2> vectors;
  Dense<float, 1> squares;
  size_t width;
};

// Sums each token's embeddings. `rows` has their numbers.
WIDEST_VECTORS void sum(const Embeddings& table, Dense<const int32_t, 2> rows, Dense<float, 2> sums) {
  std::fill_n(sums.data(), sums.size(), 0);
  for (size_t token = 0, at = 0; token < rows.shape(0); ++token) {
    for (; at < (token + 1) * rows.shape(1); ++at) {
      if (at + kLookAhead < rows.size()) {
        prefetch(table.row(rows.data()[at + kLookAhead]), table.width);
        __builtin_prefetch(table.squares.data() + rows.data()[at + kLookAhead]);
      }
      add(sums.data() + token * table.width, 1, table.row(rows.data()[at]), table.width);
    }
  }
}

// Takes an AdaGrad step on each token's embeddings. `gradient` is that of their sums.
WIDEST_VECTORS void descend(const Embeddings& table, Dense<const int32_t, 2> rows, Dense<const float, 2> gradient,
                            float rate) {
  const size_t kinds = rows.shape(1);
  const size_t width = table.width;
  for (size_t token = 0; token < rows.shape(0); ++token) {
    const float* const direction = gradient.data() + token * width;
    const float square = dot(direction, direction, width) / width;
    for (size_t at = token * kinds; at < (token + 1) * kinds; ++at) {
      table.descend(rows.data()[at], 1, direction, square, rate);
    }
  }
}

// The labels that the sampled softmax draws from: those seen in each group, commonest first.
// A label's vector is the sum of its parts'.
struct Choices {
  Numbers group_starts;       // in the labels
  Numbers cumulative_counts;  // for each label, the count of all earlier ones
  Numbers part_starts, parts;
};

struct Candidate {
  int32_t label;
  float weight;
};

// Draws a systematic sample of a group's labels, with importance weights. `truth` is always included.
inline void draw(const Choices& choices, int32_t group, int32_t truth, float offset, int draws,
                 std::vector<Candidate>& drawn) {
  const int32_t* const seen = choices.cumulative_counts.data();
  int32_t label = choices.group_starts.data()[group];
  const int32_t end = choices.group_starts.data()[group + 1];
  const int32_t first = seen[label];
  const double step = static_cast<double>(seen[end] - first) / draws;
  const auto take = [&](int32_t taken) {
    drawn.push_back({taken, static_cast<float>(std::max(1.0, (seen[taken + 1] - seen[taken]) / step) / draws)});
    if (taken == truth) truth = -1;
  };
  for (int number = 0; number < draws && label < end; ++number) {
    const int32_t at = first + static_cast<int32_t>((number + static_cast<double>(offset)) * step);
    if (at < seen[label]) continue;
    if (at >= seen[label + 1]) label = std::upper_bound(seen + label, seen + end, at) - seen - 1;
    take(label++);
  }
  if (truth >= 0) take(truth);
}

// Turns the weights into probabilities given `state`, and returns the log of what they were divided by.
inline float normalise(const Choices& choices, const float* vectors, size_t width, const float* state,
                       std::vector<Candidate>& drawn) {
  const int32_t *const starts = choices.part_starts.data(), *const parts = choices.parts.data();
  constexpr float kLargestScore = 40;  // keeps exp finite
  float total = 0;
  for (Candidate& candidate : drawn) {
    float score = 0;
    for (int32_t at = starts[candidate.label]; at < starts[candidate.label + 1]; ++at) {
      score += dot(vectors + parts[at] * width, state, width);
    }
    total += candidate.weight *= std::exp(std::clamp(score, -kLargestScore, kLargestScore));
  }
  for (Candidate& candidate : drawn) candidate.weight /= total;
  return drawn.empty() ? 0 : std::log(total);
}

// Takes a step of sampled softmax for each token. The gradient of its state is added to `gradient`.
WIDEST_VECTORS void learn(const Choices& choices, const Embeddings& table, Numbers groups, Numbers labels,
                          Dense<const float, 2> states, Dense<const float, 1> offsets, int draws, float rate,
                          Dense<float, 2> gradient) {
  const int32_t *const starts = choices.part_starts.data(), *const parts = choices.parts.data();
  const size_t width = table.width;
  const size_t size = groups.size();
  std::vector<Candidate> queue[3];  // drawn two tokens ahead, to fetch their parts and then their vectors
  for (size_t ahead = 0; ahead < size + 2; ++ahead) {
    queue[ahead % 3].clear();
    if (ahead < size) {
      draw(choices, groups.data()[ahead], labels.data()[ahead], offsets.data()[ahead], draws, queue[ahead % 3]);
      for (const Candidate& candidate : queue[ahead % 3]) __builtin_prefetch(parts + starts[candidate.label]);
    }
    for (const Candidate& candidate : queue[(ahead + 2) % 3]) {
      for (int32_t at = starts[candidate.label]; at < starts[candidate.label + 1]; ++at) {
        prefetch(table.row(parts[at]), width);
        __builtin_prefetch(table.squares.data() + parts[at]);
      }
    }
    std::vector<Candidate>& drawn = queue[(ahead + 1) % 3];
    if (drawn.size() < 2) continue;
    const size_t token = ahead - 2;
    const float* const state = states.data() + token * width;
    const float square = dot(state, state, width) / width;
    normalise(choices, table.vectors.data(), width, state, drawn);
    for (Candidate& candidate : drawn) {
      const float error = candidate.weight -= candidate.label == labels.data()[token];
      for (int32_t at = starts[candidate.label]; at < starts[candidate.label + 1]; ++at) {
        add(gradient.data() + token * width, error, table.row(parts[at]), width);
      }
    }
    for (const auto& [label, error] : drawn) {
      for (int32_t at = starts[label]; at < starts[label + 1]; ++at) {
        table.descend(parts[at], error, state, error * error * square, rate);
      }
    }
  }
}

// Estimates each token's log partition function: the log of the mean of exp(score) over its group's labels.
WIDEST_VECTORS void log_means(const Choices& choices, Dense<const float, 2> vectors, Numbers groups,
                              Dense<const float, 2> states, int draws, Dense<float, 1> out) {
  std::vector<Candidate> drawn;
  const size_t width = vectors.shape(1);
  for (size_t token = 0; token < groups.size(); ++token) {
    if (size_t(groups.data()[token]) + 1 >= choices.group_starts.size()) throw std::out_of_range("no such group");
    drawn.clear();
    draw(choices, groups.data()[token], -1, 0.5f, draws, drawn);
    out.data()[token] = normalise(choices, vectors.data(), width, states.data() + token * width, drawn);
  }
}

// Noise-contrastive estimation (Gutmann and Hyvärinen 2010) of a score that is ln(p(label | context) / p(label)), with
// `draws` noise labels from p(label). Returns the gradient of the loss for a label that was drawn `noise` times.
inline float contrast(float score, int draws, float noise, bool is_true) {
  const float probability_true = 1 / (1 + draws * std::exp(-score));
  return (noise + is_true) * probability_true - is_true;
}

// As `learn`, but by noise-contrastive estimation, after which scores need no normalising.
WIDEST_VECTORS void learn_ratios(const Choices& choices, const Embeddings& table, const Numbers& groups, const Numbers& labels,
                                 const Dense<const float, 2>& states, const Dense<const float, 1>& offsets, int draws, float rate,
                                 const Dense<float, 2>& gradient) {
  const int32_t *const starts = choices.part_starts.data(), *const parts = choices.parts.data();
  const size_t width = table.width;
  std::vector<Candidate> drawn, next;  // drawn a token ahead, to fetch their vectors
  for (size_t ahead = 0; ahead <= groups.size(); ++ahead) {
    drawn.swap(next);
    next.clear();
    if (ahead < groups.size()) {
      const int32_t truth = labels.data()[ahead];
      draw(choices, groups.data()[ahead], -1, offsets.data()[ahead], draws, next);
      const auto is_truth = [&](const Candidate& candidate) { return candidate.label == truth; };
      if (std::none_of(next.begin(), next.end(), is_truth)) next.push_back({truth, 0});
      for (const Candidate& candidate : next) __builtin_prefetch(parts + starts[candidate.label]);
    }
    if (!ahead) continue;
    const size_t token = ahead - 1;
    const float* const state = states.data() + token * width;
    const float square = dot(state, state, width) / width;
    for (auto& [label, weight] : drawn) {
      float score = 0;
      for (int32_t at = starts[label]; at < starts[label + 1]; ++at) score += dot(table.row(parts[at]), state, width);
      const float error = weight = contrast(score, draws, weight * draws, label == labels.data()[token]);
      for (int32_t at = starts[label]; at < starts[label + 1]; ++at) {
        add(gradient.data() + token * width, error, table.row(parts[at]), width);
      }
    }
    for (const Candidate& candidate : next) prefetch(table.row(parts[starts[candidate.label]]), width);
    for (const auto& [label, error] : drawn) {
      for (int32_t at = starts[label]; at < starts[label + 1]; ++at) {
        table.descend(parts[at], error, state, error * error * square, rate);
      }
    }
  }
}

// The next three functions are for a hidden layer whose input is a sum of rows of `terms`. Each example has a row of
// `rows`, with their numbers.
inline void activate(const float* terms, const int32_t* rows, size_t count, size_t width, float* __restrict state) {
  for (size_t at = 0; at < width; at += kLanes) {
    float sums[kLanes] = {};
    for (size_t term = 0; term < count; ++term) add(sums, 1, terms + rows[term] * width + at, kLanes);
    for (size_t lane = 0; lane < kLanes; ++lane) state[at + lane] = sums[lane] > 0 ? sums[lane] : 0;
  }
}

// Computes each example's hidden state.
WIDEST_VECTORS void hidden_states(const Dense<const float, 2>& terms, const Dense<const int32_t, 2>& rows, const Dense<float, 2>& states) {
  const size_t width = terms.shape(1);
  const size_t count = rows.shape(1);
  for (size_t example = 0; example < rows.shape(0); ++example) {
    activate(terms.data(), rows.data() + example * count, count, width, states.data() + example * width);
  }
}

// Scores each example by its hidden state times `output`, and adds up the gradients of noise-contrastive estimation.
// The true examples come first. Each has a row of `state_gradient`, from other outputs, which is passed back too.
WIDEST_VECTORS void contrast_states(const Dense<const float, 2>& terms, const Dense<const int32_t, 2>& rows,
                                    const Dense<const float, 1>& output, const Dense<const float, 1>& noise, int draws,
                                    float loss_weight, const Dense<const float, 2>& state_gradient,
                                    const Dense<float, 2>& term_gradient, const Dense<float, 1>& output_gradient) {
  const size_t width = terms.shape(1);
  const size_t count = rows.shape(1);
  std::vector<float> buffers(2 * width);
  float *const state = buffers.data(), *const gradient = state + width;
  for (size_t example = 0; example < rows.shape(0); ++example) {
    const int32_t* const summed = rows.data() + example * count;
    const bool is_true = example < state_gradient.shape(0);
    activate(terms.data(), summed, count, width, state);
    const float error = loss_weight * contrast(dot(state, output.data(), width), draws, noise.data()[example], is_true);
    add(output_gradient.data(), error, state, width);
    if (is_true) std::copy_n(state_gradient.data() + example * width, width, gradient);
    else std::fill_n(gradient, width, 0);
    add(gradient, error, output.data(), width);
    for (size_t at = 0; at < width; ++at) gradient[at] = state[at] > 0 ? gradient[at] : 0;
    for (size_t term = 0; term < count; ++term) add(term_gradient.data() + summed[term] * width, 1, gradient, width);
  }
}

using Wide = mtfeat::Numpy<int64_t>;

// A term is one of all the rules' source symbols, and a column of the table. Terms are grouped by symbol first,
// so that each rule's lie together. `match_starts` tells where in `positions` each match starts.
nb::object place_sums(Dense<const double, 2> table, Wide symbols, Wide columns, Wide rule_starts,
                      Wide application_rules, Wide application_matches, Wide match_starts, Wide positions) {
  const size_t symbol_count = rule_starts(rule_starts.size() - 1);
  const size_t size = symbols.size();
  const size_t width = table.shape(1);
  const int64_t *const symbol = symbols.data(), *const column = columns.data(), *const position = positions.data();
  std::vector<uint32_t> starts(symbol_count + 2);
  for (size_t term = 0; term < size; ++term) {
    if (size_t(symbol[term]) >= symbol_count) throw std::out_of_range("the rules have no such symbol");
    if (size_t(column[term]) >= width) throw std::out_of_range("the table has no such column");
    ++starts[symbol[term] + 2];
  }
  if (std::any_of(position, position + positions.size(), [&](int64_t at) { return at >= int64_t(table.shape(0)); })) {
    throw std::out_of_range("the table needs a row for each token");
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<std::pair<uint32_t, uint32_t>> terms(size);
  for (size_t term = 0; term < size; ++term) terms[starts[symbol[term] + 1]++] = {symbol[term], column[term]};
  std::vector<double> sums(application_rules.size());
  for (size_t application = 0; application < sums.size(); ++application) {
    const int64_t* const rule = rule_starts.data() + application_rules.data()[application];
    const int64_t shift = match_starts.data()[application_matches.data()[application]] - rule[0];
    double sum = 0;
    for (size_t term = starts[rule[0]]; term < starts[rule[1]]; ++term) {
      const int64_t token = position[shift + terms[term].first];
      if (token >= 0) sum += table.data()[token * width + terms[term].second];
    }
    sums[application] = sum;
  }
  return mtfeat::to_numpy<double>(std::move(sums));
}

}  // namespace

NB_MODULE(_features, module) {
  module.def("place_sums", &place_sums);
  module.def("hidden_states", &hidden_states, mtfeat::Unlocked());
  module.def("contrast_states", &contrast_states, mtfeat::Unlocked());
  nb::class_<Embeddings>(module, "Embeddings")
      .def(nb::init<Dense<float, 2>, Dense<float, 1>>())
      .def("sum", &sum)
      .def("descend", &descend);
  nb::class_<Choices>(module, "Choices")
      .def(nb::init<Numbers, Numbers, Numbers, Numbers>())
      .def("learn", &learn)
      .def("learn_ratios", &learn_ratios, mtfeat::Unlocked())
      .def("log_means", &log_means);
}
