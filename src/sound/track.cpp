#include "sound/track.h"

#include <algorithm>
#include <list>
#include <memory>
#include <utility>

#include "base/error.h"
#include "base/maths.h"
#include "media/audio/audio_reader.h"

namespace parallax {
namespace {

// The samples of `out`, which starts at `now`, that lie between two times.
std::span<Stereo> between(std::span<Stereo> out, int64_t now, int64_t from, int64_t until) {
  const int64_t first = std::clamp<int64_t>(from - now, 0, std::ssize(out));
  return out.subspan(first, std::clamp<int64_t>(until - now, first, std::ssize(out)) - first);
}

class SumStream {
 public:
  // The tracks are in order of their beginnings.
  SumStream(std::shared_ptr<const std::vector<Track>> tracks, int64_t first)
      : tracks_(std::move(tracks)), now_(first) {}

  void operator()(std::span<Stereo> out) {
    const int64_t end = now_ + std::ssize(out);
    for (; started_ < tracks_->size() && (*tracks_)[started_].begin < end; ++started_) {
      const Track& track = (*tracks_)[started_];
      if (track.end > now_) playing_.emplace_back(&track, nullptr);
    }
    std::ranges::fill(out, Stereo{});
    for (auto entry = playing_.begin(); entry != playing_.end();) {
      auto& [track, stream] = *entry;
      if (!stream) stream = track->play(std::max(now_, track->begin));
      add(stream, between(out, now_, track->begin, track->end));
      entry = track->end <= end ? playing_.erase(entry) : std::next(entry);
    }
    now_ = end;
  }

 private:
  void add(const SampleStream& stream, std::span<Stereo> out) {
    samples_.resize(out.size());
    stream(samples_);
    for (size_t i = 0; i < out.size(); ++i) out[i] = {out[i][0] + samples_[i][0], out[i][1] + samples_[i][1]};
  }

  std::shared_ptr<const std::vector<Track>> tracks_;
  int64_t now_;
  size_t started_ = 0;
  std::list<std::pair<const Track*, SampleStream>> playing_;
  std::vector<Stereo> samples_;
};

// Lets `change` work on the samples in place. It is told the time of the first.
Track changed(Track track, std::function<void(std::span<Stereo>, int64_t)> change) {
  track.play = [play = std::move(track.play), change = std::move(change)](int64_t first) -> SampleStream {
    return [stream = play(first), change, now = first](std::span<Stereo> out) mutable {
      stream(out);
      change(out, now);
      now += std::ssize(out);
    };
  };
  return track;
}

}  // namespace

SampleStream buffered(std::function<void(std::vector<Stereo>&)> refill, int64_t skip) {
  return [refill = std::move(refill), ready = std::vector<Stereo>(),
          used = skip](std::span<Stereo> out) mutable {
    while (!out.empty()) {
      while (used >= std::ssize(ready)) {
        used -= std::ssize(ready);
        ready.clear();
        refill(ready);
      }
      const int64_t count = std::min(std::ssize(out), std::ssize(ready) - used);
      std::copy_n(ready.begin() + used, count, out.begin());
      used += count;
      out = out.subspan(count);
    }
  };
}

// Only sum() has to give silence outside a track, so a track that cannot is wrapped in a sum of one.
Track file_track(const fs::path& file) {
  const auto play = [file](int64_t first) {
    const auto refill = [file, reader = std::make_shared<AudioReader>(file)](std::vector<Stereo>& samples) {
      if (!reader->read(samples)) fail("{}: the file changed during the render", file.string());
    };
    // Seeking would not be exact.
    return buffered(refill, first);
  };
  return sum({{0, samples_in_file(file), play}});
}

Track stored(const Track& track, int64_t begin, int64_t end) {
  const auto samples = std::make_shared<std::vector<Stereo>>(end - begin);
  track.play(begin)(*samples);
  const auto play = [samples, begin](int64_t first) -> SampleStream {
    return [samples, used = first - begin](std::span<Stereo> out) mutable {
      std::copy_n(samples->begin() + used, out.size(), out.begin());
      used += std::ssize(out);
    };
  };
  return sum({{begin, end, play}});
}

Track sum(std::vector<Track> tracks) {
  std::erase_if(tracks, std::mem_fn(&Track::empty));
  if (tracks.empty()) return {};
  std::ranges::stable_sort(tracks, {}, &Track::begin);
  const auto all = std::make_shared<const std::vector<Track>>(std::move(tracks));
  return {all->front().begin, std::ranges::max_element(*all, {}, &Track::end)->end,
          [all](int64_t first) { return SumStream(all, first); }};
}

Track delayed(Track track, int64_t samples) {
  return {track.begin + samples, track.end + samples,
          [play = std::move(track.play), samples](int64_t first) { return play(first - samples); }};
}

Track amplified(Track track, std::function<double(double)> gain) {
  return changed(std::move(track), [gain = std::move(gain)](std::span<Stereo> out, int64_t now) {
    constexpr int64_t kStep = 96;
    int64_t time = maths::floor_div(now, kStep) * kStep;
    for (auto from = static_cast<float>(gain(to_seconds(time))); time < now + std::ssize(out);
         time += kStep) {
      const auto to = static_cast<float>(gain(to_seconds(time + kStep)));
      if (from != 1 || to != 1) {
        const float slope = (to - from) / kStep;
        auto step = static_cast<float>(std::max<int64_t>(now - time, 0));
        for (Stereo& sample : between(out, now, time, time + kStep)) scale(sample, from + slope * step++);
      }
      from = to;
    }
  });
}

Track cut(Track track, double from_seconds, double until_seconds) {
  const int64_t from = to_samples(std::max(from_seconds, -to_seconds(kForever)));
  const int64_t until = to_samples(std::min(until_seconds, 2 * to_seconds(kForever)));
  if (std::max(from, track.begin) >= std::min(until, track.end)) return {};
  const bool cuts_in = from > track.begin;
  const bool cuts_out = until < track.end;
  if (!cuts_in && !cuts_out) return track;
  const int64_t begin = std::max(track.begin, from - kCutFade);
  const int64_t end = std::min(track.end, until);
  const auto fade = [=](std::span<Stereo> out, int64_t now) {
    const auto fade_before = [&](int64_t time, bool rising) {
      for (Stereo& sample : between(out, now, time - kCutFade, time)) {
        const float gain = cut_gain(now + (&sample - out.data()) - (time - kCutFade));
        scale(sample, rising ? gain : 1 - gain);
      }
    };
    if (cuts_in) fade_before(from, true);
    if (cuts_out) fade_before(until, false);
  };
  return sum({{begin, end, changed(std::move(track), fade).play}});
}

Track faded(Track track, const Window& window) {
  if (window.fade_in <= 0 && window.fade_out <= 0) return track;
  return amplified(std::move(track), [window](double time) {
    const auto ramp = [](double elapsed, double length) {
      return length > 0 ? std::clamp(elapsed / length, 0.0, 1.0) : 1.0;
    };
    return ramp(time - window.from, window.fade_in) * ramp(window.until - time, window.fade_out);
  });
}

}  // namespace parallax
