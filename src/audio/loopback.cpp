#include "audio/loopback.hpp"

#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>

#include "osier/audio/mixer.hpp"

namespace osier::audio {
namespace {

/// The functions of OpenAL Soft's extensions, which are found by name.
struct Extensions {
    template <class Function>
    Function find(const char* name) {
        void* const address = alcGetProcAddress(nullptr, name);
        is_whole &= address != nullptr;
        return reinterpret_cast<Function>(address);
    }

    bool is_whole = true;
    LPALCLOOPBACKOPENDEVICESOFT open = find<decltype(open)>("alcLoopbackOpenDeviceSOFT");
    LPALCRENDERSAMPLESSOFT render = find<decltype(render)>("alcRenderSamplesSOFT");
    LPALCRESETDEVICESOFT reset = find<decltype(reset)>("alcResetDeviceSOFT");
    LPALCGETINTEGER64VSOFT device_integer = find<decltype(device_integer)>("alcGetInteger64vSOFT");
    LPALGETINTEGERDIRECT integer = find<decltype(integer)>("alGetIntegerDirect");
    LPALGETSTRINGIDIRECTSOFT string_at = find<decltype(string_at)>("alGetStringiDirectSOFT");
    LPALDISTANCEMODELDIRECT distance_model = find<decltype(distance_model)>("alDistanceModelDirect");
    LPALGENBUFFERSDIRECT make_buffers = find<decltype(make_buffers)>("alGenBuffersDirect");
    LPALDELETEBUFFERSDIRECT delete_buffers = find<decltype(delete_buffers)>("alDeleteBuffersDirect");
    LPALBUFFERCALLBACKDIRECTSOFT buffer_callback = find<decltype(buffer_callback)>("alBufferCallbackDirectSOFT");
    LPALGENSOURCESDIRECT make_sources = find<decltype(make_sources)>("alGenSourcesDirect");
    LPALDELETESOURCESDIRECT delete_sources = find<decltype(delete_sources)>("alDeleteSourcesDirect");
    LPALSOURCEFDIRECT source_f = find<decltype(source_f)>("alSourcefDirect");
    LPALSOURCE3FDIRECT source_3f = find<decltype(source_3f)>("alSource3fDirect");
    LPALSOURCEIDIRECT source_i = find<decltype(source_i)>("alSourceiDirect");
    LPALSOURCE3IDIRECT source_3i = find<decltype(source_3i)>("alSource3iDirect");
    LPALGETSOURCEIDIRECT get_source = find<decltype(get_source)>("alGetSourceiDirect");
    LPALSOURCEPLAYATTIMEDIRECTSOFT play_at = find<decltype(play_at)>("alSourcePlayAtTimeDirectSOFT");
    LPALGENFILTERSDIRECT make_filters = find<decltype(make_filters)>("alGenFiltersDirect");
    LPALDELETEFILTERSDIRECT delete_filters = find<decltype(delete_filters)>("alDeleteFiltersDirect");
    LPALFILTERIDIRECT filter_i = find<decltype(filter_i)>("alFilteriDirect");
    LPALFILTERFDIRECT filter_f = find<decltype(filter_f)>("alFilterfDirect");
    LPALGENEFFECTSDIRECT make_effects = find<decltype(make_effects)>("alGenEffectsDirect");
    LPALDELETEEFFECTSDIRECT delete_effects = find<decltype(delete_effects)>("alDeleteEffectsDirect");
    LPALEFFECTIDIRECT effect_i = find<decltype(effect_i)>("alEffectiDirect");
    LPALEFFECTFDIRECT effect_f = find<decltype(effect_f)>("alEffectfDirect");
    LPALGENAUXILIARYEFFECTSLOTSDIRECT make_slots = find<decltype(make_slots)>("alGenAuxiliaryEffectSlotsDirect");
    LPALDELETEAUXILIARYEFFECTSLOTSDIRECT delete_slots =
        find<decltype(delete_slots)>("alDeleteAuxiliaryEffectSlotsDirect");
    LPALAUXILIARYEFFECTSLOTIDIRECT slot_i = find<decltype(slot_i)>("alAuxiliaryEffectSlotiDirect");
};

/// An effect that every source can send to.
struct Send {
    ALint type;
    std::array<std::pair<ALenum, float>, 4> settings;
    float Mix::* amount;
};
constexpr std::array<Send, 2> sends{{
    {AL_EFFECT_EAXREVERB,
     {{{AL_EAXREVERB_GAIN, 0.4f},
       {AL_EAXREVERB_DECAY_TIME, 1.8f},
       {AL_EAXREVERB_GAINHF, 0.6f},
       {AL_EAXREVERB_REFLECTIONS_GAIN, 0.3f}}},
     &Mix::reverb},
    {AL_EFFECT_ECHO,
     {{{AL_ECHO_DELAY, 0.18f}, {AL_ECHO_LRDELAY, 0.18f}, {AL_ECHO_FEEDBACK, 0.4f}, {AL_ECHO_SPREAD, 0.5f}}},
     &Mix::echo},
}};

/// How a placed source is panned. A direction shorter than its radius surrounds the listener.
struct Panning {
    float radius;
    float gain;  ///< Makes a sound straight ahead about as loud as one with no place.
};
constexpr Panning for_speakers{0.8f, 1.55f}, for_headphones{0.3f, 1.8f};

std::array<ALCint, 17> attributes_for(bool hrtf) {
    constexpr ALCint any_number = 1 << 20;
    // clang-format off
    return {ALC_FREQUENCY, mix_rate,
            ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT,
            ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT,
            ALC_HRTF_SOFT, hrtf ? ALC_TRUE : ALC_FALSE,
            ALC_OUTPUT_MODE_SOFT, hrtf ? ALC_STEREO_HRTF_SOFT : ALC_STEREO_BASIC_SOFT,
            ALC_OUTPUT_LIMITER_SOFT, ALC_TRUE,
            ALC_MAX_AUXILIARY_SENDS, sends.size(),
            ALC_MONO_SOURCES, any_number};
    // clang-format on
}

ALsizei AL_APIENTRY fill_from_channel(void* channel, void* samples, ALsizei bytes) noexcept {
    const std::span room(static_cast<float*>(samples), static_cast<std::size_t>(bytes) / sizeof(float));
    return static_cast<ALsizei>(static_cast<Channel*>(channel)->fill(room) * sizeof(float));
}

class SoftLoopback final : public Loopback {
public:
    SoftLoopback()
        : device_(al_.is_whole ? al_.open(nullptr) : nullptr),
          context_(device_ ? alcCreateContext(device_, attributes_for(false).data()) : nullptr) {
        if (!context_) return;
        al_.distance_model(context_, AL_NONE);
        al_.make_filters(context_, 1, &filter_);
        al_.filter_i(context_, filter_, AL_FILTER_TYPE, AL_FILTER_LOWPASS);
        fine_resampler_ = al_.integer(context_, AL_DEFAULT_RESAMPLER_SOFT);
        for (ALint index = 0; index < al_.integer(context_, AL_NUM_RESAMPLERS_SOFT); ++index)
            if (std::string_view(al_.string_at(context_, AL_RESAMPLER_NAME_SOFT, index)) == "23rd order Sinc")
                fine_resampler_ = index;
    }
    SoftLoopback(const SoftLoopback&) = delete;
    SoftLoopback& operator=(const SoftLoopback&) = delete;

    ~SoftLoopback() override {
        if (context_) {
            for (const ALuint slot : slots_)
                if (slot != 0) al_.delete_slots(context_, 1, &slot);
            al_.delete_filters(context_, 1, &filter_);
            alcDestroyContext(context_);
        }
        if (device_) alcCloseDevice(device_);
    }

    [[nodiscard]] bool is_open() const { return context_ != nullptr; }

    void set_hrtf(bool hrtf) override {
        hrtf_ = hrtf;
        al_.reset(device_, attributes_for(hrtf).data());
    }

    std::optional<Source> add(Channel& channel, const Mix& mix, std::size_t after_frames) override {
        Source source;
        al_.make_sources(context_, 1, &source.id);
        if (source.id == 0) return std::nullopt;
        al_.make_buffers(context_, 1, &source.buffer);
        al_.buffer_callback(context_, source.buffer,
                            channel.has_place() ? AL_FORMAT_MONO_FLOAT32 : AL_FORMAT_STEREO_FLOAT32,
                            static_cast<ALsizei>(channel.rate()), fill_from_channel, &channel);
        al_.source_i(context_, source.id, AL_BUFFER, static_cast<ALint>(source.buffer));
        if (channel.has_place()) {
            al_.source_f(context_, source.id, AL_MAX_GAIN, std::max(for_speakers.gain, for_headphones.gain));
        } else {
            al_.source_i(context_, source.id, AL_DIRECT_CHANNELS_SOFT, AL_TRUE);
            al_.source_i(context_, source.id, AL_SOURCE_RESAMPLER_SOFT, fine_resampler_);
        }
        apply(source, channel, mix);
        ALCint64SOFT now = 0;  // In nanoseconds.
        al_.device_integer(device_, ALC_DEVICE_CLOCK_SOFT, 1, &now);
        al_.play_at(context_, source.id, now + static_cast<ALint64SOFT>(after_frames * 1'000'000'000 / mix_rate));
        return source;
    }

    void apply(Source& source, const Channel& channel, const Mix& mix) override {
        const auto differs = [&](auto Mix::* part) { return !source.applied || (*source.applied).*part != mix.*part; };
        if (differs(&Mix::speed)) al_.source_f(context_, source.id, AL_PITCH, mix.speed);
        if (channel.has_place() && !source.applied) {
            const Panning panning = hrtf_ ? for_headphones : for_speakers;
            al_.source_f(context_, source.id, AL_SOURCE_RADIUS, panning.radius);
            al_.source_f(context_, source.id, AL_GAIN, panning.gain);
        }
        if (channel.has_place() && differs(&Mix::direction))
            al_.source_3f(context_, source.id, AL_POSITION, mix.direction.x, mix.direction.y, mix.direction.z);
        for (std::size_t index = 0; index < sends.size(); ++index) {
            const float amount = mix.*sends[index].amount;
            // One that falls silent stays for that change, which fades it out.
            const bool is_sent = amount > 0 || (source.applied && (*source.applied).*sends[index].amount > 0);
            if (differs(sends[index].amount))
                al_.source_3i(context_, source.id, AL_AUXILIARY_SEND_FILTER, is_sent ? slot(index) : AL_EFFECTSLOT_NULL,
                              static_cast<ALint>(index), filter(amount));
        }
        source.applied = mix;
    }

    [[nodiscard]] bool has_stopped(const Source& source) const override {
        ALint state = AL_STOPPED;
        al_.get_source(context_, source.id, AL_SOURCE_STATE, &state);
        return state != AL_PLAYING;
    }

    void remove(const Source& source) override {
        al_.delete_sources(context_, 1, &source.id);
        al_.delete_buffers(context_, 1, &source.buffer);
    }

    void render(std::span<float> samples) override {
        al_.render(device_, samples.data(), static_cast<ALCsizei>(samples.size() / 2));
    }

private:
    /// Which only scales. A source copies it.
    ALint filter(float gain) {
        al_.filter_f(context_, filter_, AL_LOWPASS_GAIN, std::clamp(gain, 0.0f, 1.0f));
        return static_cast<ALint>(filter_);
    }

    /// An effect costs time even in silence, so there is none until it is needed.
    ALint slot(std::size_t index) {
        if (slots_[index] == 0) {
            ALuint effect = 0;
            al_.make_effects(context_, 1, &effect);
            al_.effect_i(context_, effect, AL_EFFECT_TYPE, sends[index].type);
            for (const auto& [setting, value] : sends[index].settings) al_.effect_f(context_, effect, setting, value);
            al_.make_slots(context_, 1, &slots_[index]);
            al_.slot_i(context_, slots_[index], AL_EFFECTSLOT_EFFECT, static_cast<ALint>(effect));
            al_.delete_effects(context_, 1, &effect);
        }
        return static_cast<ALint>(slots_[index]);
    }

    const Extensions al_{};
    ALCdevice* device_;
    ALCcontext* context_;
    bool hrtf_ = false;
    ALuint filter_ = 0;
    ALint fine_resampler_ = 0;  ///< For music, which has no place.
    std::array<ALuint, sends.size()> slots_{};
};

}  // namespace

Result<std::unique_ptr<Loopback>> Loopback::open() {
    auto loopback = std::make_unique<SoftLoopback>();
    if (loopback->is_open()) return loopback;
    return fail(ErrorCode::system, "sound cannot be mixed: it takes OpenAL Soft 1.24 or later");
}

}  // namespace osier::audio
