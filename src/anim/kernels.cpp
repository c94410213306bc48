#include "anim/kernels.hpp"

#include "anim/packing.hpp"
#include "core/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "anim/kernels.cpp"
#include <hwy/foreach_target.h>

#include "core/affine-inl.hpp"
// It has to come after that.
#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace osier::HWY_NAMESPACE {
namespace {

using enum PoseBlock::Component;

HWY_INLINE Floats load(const PoseBlock& block, std::size_t component, std::size_t joint) {
    return hn::Load(Wide{}, &block.components[component][joint]);
}

HWY_INLINE void store(Floats value, PoseBlock& block, std::size_t component, std::size_t joint) {
    hn::Store(value, Wide{}, &block.components[component][joint]);
}

HWY_INLINE void store_unit_rotation(Floats x, Floats y, Floats z, Floats w, PoseBlock& block, std::size_t joint) {
    const Floats factor = hn::Set(Wide{}, 1.0f) / hn::Sqrt(squared_length(x, y, z, w));
    store(x * factor, block, qx, joint);
    store(y * factor, block, qy, joint);
    store(z * factor, block, qz, joint);
    store(w * factor, block, qw, joint);
}

using Shorts = hn::Repartition<std::int16_t, Wide>;
using Ints = hn::RebindToSigned<Wide>;

/// Interleaving two frames puts each integer beside its successor, so one multiply-add mixes and widens them.
HWY_INLINE void mix_pair(const PackedClip::Pair& before, const PackedClip::Pair& after, std::size_t joint,
                         hn::Vec<Shorts> weights, Floats& first, Floats& second) {
    const auto a = hn::Load(Shorts{}, &before.values[2 * joint]), b = hn::Load(Shorts{}, &after.values[2 * joint]);
    first = hn::ConvertTo(Wide{}, hn::WidenMulPairwiseAdd(Ints{}, hn::InterleaveLower(Shorts{}, a, b), weights));
    second = hn::ConvertTo(Wide{}, hn::WidenMulPairwiseAdd(Ints{}, hn::InterleaveUpper(Shorts{}, a, b), weights));
}

/// As corner_share, for the joints from `joint`.
HWY_INLINE Floats corner_shares(const PackedClip::CornerPlaces& corners, Property property, std::size_t joint,
                                float place) {
    const Floats whole = hn::Set(Wide{}, corner_range), here = hn::Set(Wide{}, place * corner_range);
    const auto stored =
        hn::Load(hn::Rebind<std::uint16_t, Wide>{}, &corners.places[std::to_underlying(property)][joint]);
    const Floats corner = hn::ConvertTo(Wide{}, hn::PromoteTo(Ints{}, stored));
    const auto is_before = hn::Lt(here, corner);
    return hn::IfThenElse(is_before, here, whole - here) / hn::IfThenElse(is_before, corner, whole - corner);
}

template <std::size_t pair_count, bool has_corners>
void sample_pairs(const PackedClip& clip, double time, std::span<PoseBlock> output) {
    const FrameSpan frames = frames_around(clip, time);
    const auto weights =
        hn::BitCast(Shorts{}, hn::Set(Ints{}, frames.weight << 16 | (frame_weight_sum - frames.weight)));
    const PoseBlock *offsets = clip.offsets.data(), *steps = clip.steps.data();
    const std::size_t first_block = has_corners ? frames.first * output.size() : 0;
    const PackedClip::Pair* corners = clip.corners.data() + first_block * pair_count;
    const PackedClip::CornerPlaces* places = clip.corner_places.data() + first_block;
    for (std::size_t block = 0; block < output.size(); ++block) {
        for (std::size_t joint = 0; joint < PoseBlock::joints; joint += lanes) {
            Floats moved = hn::Zero(Wide{}), turned = moved, scaled = moved;
            if constexpr (has_corners) {
                moved = corner_shares(places[block], Property::position, joint, frames.place());
                turned = corner_shares(places[block], Property::rotation, joint, frames.place());
                scaled = corner_shares(places[block], Property::scale, joint, frames.place());
            }
            const auto unpack = [&](std::size_t part, Floats& first, Floats& second) HWY_ATTR {
                const std::size_t pair = block * pair_count + part / 2;
                mix_pair(frames.before[pair], frames.after[pair], joint, weights, first, second);
                if constexpr (has_corners) {
                    Floats first_apart, second_apart;
                    mix_pair(corners[pair], corners[pair], joint, weights, first_apart, second_apart);
                    first = hn::MulAdd(first_apart, part < px ? turned : part < sx ? moved : scaled, first);
                    second = hn::MulAdd(second_apart, part < px ? turned : part + 1 < sx ? moved : scaled, second);
                }
            };
            Floats x, y, z, w;
            unpack(qx, x, y);
            unpack(qz, z, w);
            store_unit_rotation(x, y, z, w, output[block], joint);
            HWY_UNROLL(3)
            for (std::size_t part = px; part < component_count; part += 2) {
                x = load(offsets[block], part, joint);
                y = load(offsets[block], part + 1, joint);
                if (part / 2 < pair_count) {
                    unpack(part, z, w);
                    x = hn::MulAdd(z, load(steps[block], part, joint), x);
                    y = hn::MulAdd(w, load(steps[block], part + 1, joint), y);
                }
                store(x, output[block], part, joint);
                store(y, output[block], part + 1, joint);
            }
        }
    }
}

template <bool has_corners>
void sample_clip(const SampleJob& job) {
    switch (job.clip.pair_count) {
        case 2: sample_pairs<2, has_corners>(job.clip, job.time, job.output); break;
        case 4: sample_pairs<4, has_corners>(job.clip, job.time, job.output); break;
        default: sample_pairs<5, has_corners>(job.clip, job.time, job.output); break;
    }
}

void sample(const SampleJob& job) { job.clip.corners.empty() ? sample_clip<false>(job) : sample_clip<true>(job); }

/// A job's weight for each joint, a block at a time.
class Weights {
public:
    template <class Job>
    HWY_INLINE explicit Weights(const Job& job)
        : weight_(job.weight),
          joints_(job.joint_weights.empty() ? nullptr : job.joint_weights.data()),
          stride_(job.joint_weights.size() > job.output.size() * PoseBlock::joints ? job.joint_weights.size() / 3 : 0) {
    }

    [[nodiscard]] HWY_INLINE Floats of(Property property, std::size_t joint) const {
        const Floats all = hn::Set(Wide{}, weight_);
        return joints_ ? all * hn::LoadU(Wide{}, joints_ + std::to_underlying(property) * stride_ + joint) : all;
    }
    HWY_INLINE void next_block() { joints_ = joints_ ? joints_ + PoseBlock::joints : nullptr; }

private:
    float weight_;
    const float* joints_;
    std::size_t stride_;
};

void blend(const BlendJob& job) {
    const Floats one = hn::Set(Wide{}, 1.0f);
    const PoseBlock *from = job.from.data(), *to = job.to.data();
    Weights weights(job);
    for (PoseBlock& block : job.output) {
        for (std::size_t joint = 0; joint < PoseBlock::joints; joint += lanes) {
            const Floats t = weights.of(Property::rotation, joint), rest = one - t;
            const Floats moved = weights.of(Property::position, joint), scaled = weights.of(Property::scale, joint);
            const Floats ax = load(*from, qx, joint), ay = load(*from, qy, joint), az = load(*from, qz, joint),
                         aw = load(*from, qw, joint);
            const Floats bx = load(*to, qx, joint), by = load(*to, qy, joint), bz = load(*to, qz, joint),
                         bw = load(*to, qw, joint);
            const Floats cosine = hn::MulAdd(ax, bx, ay * by) + hn::MulAdd(az, bz, aw * bw);
            const Floats turn = hn::Xor(t, hn::And(cosine, hn::SignBit(Wide{})));
            store_unit_rotation(hn::MulAdd(bx, turn, ax * rest), hn::MulAdd(by, turn, ay * rest),
                                hn::MulAdd(bz, turn, az * rest), hn::MulAdd(bw, turn, aw * rest), block, joint);
            HWY_UNROLL(6)
            for (std::size_t part = px; part < component_count; ++part) {
                const Floats share = part < sx ? moved : scaled;
                store(hn::MulAdd(load(*to, part, joint), share, load(*from, part, joint) * (one - share)), block, part,
                      joint);
            }
        }
        ++from;
        ++to;
        weights.next_block();
    }
}

struct Rotations {
    Floats x, y, z, w;
};

HWY_INLINE Rotations load_rotations(const PoseBlock& block, std::size_t joint) {
    return {load(block, qx, joint), load(block, qy, joint), load(block, qz, joint), load(block, qw, joint)};
}

HWY_INLINE Rotations product(const Rotations& a, const Rotations& b) {
    return {hn::MulAdd(a.w, b.x, a.x * b.w) + hn::MulSub(a.y, b.z, a.z * b.y),
            hn::MulAdd(a.w, b.y, a.y * b.w) + hn::MulSub(a.z, b.x, a.x * b.z),
            hn::MulAdd(a.w, b.z, a.z * b.w) + hn::MulSub(a.x, b.y, a.y * b.x),
            hn::MulSub(a.w, b.w, a.x * b.x) - hn::MulAdd(a.y, b.y, a.z * b.z)};
}

/// As scale_turn.
HWY_INLINE Rotations scaled_turns(const Rotations& turn, Floats times) {
    const Wide d;
    if (hn::AllTrue(d, hn::Eq(times, hn::Set(d, 1.0f)))) return turn;
    const Floats sine = hn::Sqrt(squared_length(turn.x, turn.y, turn.z, hn::Zero(d)));
    const Floats half = hn::Atan2(d, sine, hn::Abs(turn.w)) * times;
    const Floats factor =
        hn::Xor(hn::Sin(d, half) / hn::Max(sine, hn::Set(d, 1e-20f)), hn::And(turn.w, hn::SignBit(d)));
    return {turn.x * factor, turn.y * factor, turn.z * factor, hn::Cos(d, half)};
}

HWY_INLINE Floats ratio_or_one(Floats above, Floats below) {
    return hn::IfThenElse(hn::Eq(below, hn::Zero(Wide{})), hn::Set(Wide{}, 1.0f), above / below);
}

void add(const AddJob& job) {
    const Floats one = hn::Set(Wide{}, 1.0f);
    Weights weights(job);
    for (std::size_t block = 0; block < job.output.size(); ++block, weights.next_block()) {
        const PoseBlock &base = job.base[block], &from = job.reference[block], &to = job.source[block];
        for (std::size_t joint = 0; joint < PoseBlock::joints; joint += lanes) {
            Rotations back = load_rotations(from, joint);
            back.w = hn::Neg(back.w);
            const Rotations turn =
                scaled_turns(product(back, load_rotations(to, joint)), weights.of(Property::rotation, joint));
            const Rotations sum = product(load_rotations(base, joint), turn);
            store_unit_rotation(sum.x, sum.y, sum.z, sum.w, job.output[block], joint);

            const Floats moved = weights.of(Property::position, joint), scaled = weights.of(Property::scale, joint);
            for (std::size_t part = px; part < sx; ++part)
                store(hn::MulAdd(load(to, part, joint) - load(from, part, joint), moved, load(base, part, joint)),
                      job.output[block], part, joint);
            for (std::size_t part = sx; part < component_count; ++part) {
                Floats factor = hn::MulAdd(ratio_or_one(load(to, part, joint), load(from, part, joint)) - one,
                                           hn::Abs(scaled), one);
                if (job.weight < 0) factor = ratio_or_one(one, factor);
                store(load(base, part, joint) * factor, job.output[block], part, joint);
            }
        }
    }
}

void local_to_model(const LocalToModelJob& job) {
    const Rig::Step* steps = job.rig.steps.data();
    const PoseBlock* pose = job.pose.data();
    const auto matrix_at = [output = reinterpret_cast<char*>(job.output.data())](std::uint32_t bytes) {
        return reinterpret_cast<Affine3*>(output + bytes);
    };
    for (const std::uint32_t root : job.rig.roots) job.output[root] = {};
    Batch batch;
    for (std::size_t first = 0; first < job.output.size(); first += batch_size) {
        const std::size_t count = std::min(batch_size, job.output.size() - first);
        for (std::size_t i = 0; i < count; i += lanes) {
            const PoseBlock& block = pose[(first + i) / PoseBlock::joints];
            const auto part = [&](std::size_t component)
                                  HWY_ATTR { return load(block, component, i % PoseBlock::joints); };
            to_rows(
                {part(px), part(py), part(pz), part(qx), part(qy), part(qz), part(qw), part(sx), part(sy), part(sz)},
                hn::Set(Wide{}, 2.0f), batch[i / lanes]);
        }
        for_each_local(batch, count, [&](std::size_t i, const LocalRows& locals, std::size_t lane) HWY_ATTR {
            const auto [from, to] = steps[first + i];
            multiply(*matrix_at(from), locals, lane, *matrix_at(to));
        });
    }
}

}  // namespace
}  // namespace osier::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace osier {

HWY_EXPORT(sample);
HWY_EXPORT(blend);
HWY_EXPORT(add);
HWY_EXPORT(local_to_model);

void kernels::sample(const SampleJob& job) { HWY_DYNAMIC_DISPATCH(sample)(job); }
void kernels::blend(const BlendJob& job) { HWY_DYNAMIC_DISPATCH(blend)(job); }
void kernels::add(const AddJob& job) { HWY_DYNAMIC_DISPATCH(add)(job); }
void kernels::local_to_model(const LocalToModelJob& job) { HWY_DYNAMIC_DISPATCH(local_to_model)(job); }

}  // namespace osier
#endif
