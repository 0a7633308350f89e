"""An impulse radar on a sled: its pulse, its beam, and what it does to the echoes."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import fft

from yeti_core.errors import YetiError
from yeti_core.records import RadarSettings
from yeti_core.sim.echoes import LIGHT_M_PER_NS, PLANE, POINT, grain
from yeti_core.sim.ground import Floats, Ground, Swell
from yeti_core.sim.scene import Scene

_DIRECT_WAVE_MV = 50.0
# Noise is stated against the layers' echoes at this share of the window.
_NOISE_REFERENCE = 0.75
_GRAIN_WAVES = 3
_CELL_NS = 0.2
_BATCH = 128


@dataclass(frozen=True)
class Antenna:
    """One radar's character. The defaults are a well-behaved unit that applies no gain."""

    # The pulse's peak frequency on snow, over the nominal one. A phase of 180° flips its polarity.
    detuning: float = 1.0
    phase_deg: float = 0.0
    # The two-way beam is cos(angle) ** beam_power, with a lobe at the critical angle.
    beam_power: float = 1.5
    beam_lobe: float = 0.5
    time_zero_ns: float = 6.0
    ringing: float = 0.01
    noise_db: float = -20.0
    # The share of the noise's power that lies in the pulse's band.
    noise_colour: float = 0.5
    # Bounce delays the whole scan; lift delays only the ground's echoes, and changes their size.
    bounce_ns: float = 0.1
    bounce_m: float = 3.0
    lift_ns: float = 0.02
    jitter_ns: float = 0.01
    bursts_per_scan: float = 0.001
    # 1 is a range gain that levels the layers. Clipping and DC are shares of the direct wave.
    gain: float = 0.0
    clip: float = 2.0
    dc: float = 0.0


class Radar:
    """Makes the scans, in millivolts, that an antenna would record over a ground."""

    def __init__(
        self, ground: Ground, settings: RadarSettings, seed: int = 0, antenna: Antenna | None = None
    ) -> None:
        if settings.frequency_mhz is None:
            raise YetiError("the simulated radar needs an antenna frequency")
        self._settings = settings
        self._antenna = antenna = antenna or Antenna()
        self._rng = np.random.default_rng([seed, ground.seed])
        self._sled = Swell(self._rng, antenna.bounce_m, 3)

        peak_ghz = settings.frequency_mhz * antenna.detuning / 1000
        self._oversampling = math.ceil(settings.interval_ns * peak_ghz * 20)
        tick_ns = settings.interval_ns / self._oversampling
        self._ticks = math.ceil(settings.window_ns / tick_ns)
        self._length = fft.next_fast_len(self._ticks + round((antenna.time_zero_ns + 20) / tick_ns))
        self._scene = Scene(ground, settings.window_ns, tick_ns, _beam(antenna, ground))

        # Only these frequencies carry any of the pulse, a Ricker wavelet.
        ghz = fft.rfftfreq(self._length, tick_ns)
        self._ghz = ghz = ghz[ghz < 3.5 * peak_ghz]
        ricker = (ghz / peak_ghz) ** 2 * np.exp(-((ghz / peak_ghz) ** 2))
        ricker /= 2 * ricker.sum() / self._length
        self._pulse = _DIRECT_WAVE_MV * ricker * np.exp(1j * math.radians(antenna.phase_deg))
        ring = np.exp(-(((ghz / peak_ghz - self._rng.uniform(0.5, 1.1)) / 0.04) ** 2))
        self._direct = self._pulse * (1 + antenna.ringing * ring * ricker.sum() / (ring @ ricker))

        def fading(time_ns: Floats) -> Floats:
            path_m = time_ns * LIGHT_M_PER_NS / ground.firn.surface_index
            loss = 10 ** (-ground.firn.loss_db_per_m * path_m / 20)
            return np.asarray(loss * 4 / np.sqrt(np.maximum(time_ns, 2)))

        self._fading = fading(np.arange(self._ticks, dtype=np.float64) * tick_ns).astype(np.float32)
        times_ns = np.arange(settings.samples) * settings.interval_ns - antenna.time_zero_ns
        self._gain = (fading(np.zeros(1)) / fading(times_ns)) ** antenna.gain
        layers_mv = 2 * _DIRECT_WAVE_MV * ground.firn.contrast / math.sqrt(peak_ghz / 0.4)
        layers_mv *= float(self._fading[int(self._ticks * _NOISE_REFERENCE)])
        self._noise_mv = layers_mv * 10 ** (antenna.noise_db / 20)
        self._noise_band = _noise_band(settings, peak_ghz, antenna.noise_colour)

        self._waves = _grain_waves(ground, antenna, ghz[ghz < 2.2 * peak_ghz])
        self._grain = self._pulse[: self._waves.shape[2]] / math.sqrt(_GRAIN_WAVES)
        per_tick = math.sqrt(self._length * tick_ns / _CELL_NS)
        self._grain *= ground.firn.contrast * 10 ** (ground.firn.grain_db / 20) * per_tick
        self._grain *= float(self._fading[int(self._ticks * _NOISE_REFERENCE)])

    def scan(self, x_m: float, y_m: float) -> NDArray[np.float32]:
        """The scan at one position."""
        return self._batch(np.array([x_m], float), np.array([y_m], float)).ravel()

    def scans(self, x_m: Floats, y_m: Floats) -> NDArray[np.float32]:
        """The scans along a path, one to a row."""
        starts = range(0, len(x_m), _BATCH)
        return np.concatenate(
            [self._batch(x_m[i : i + _BATCH], y_m[i : i + _BATCH]) for i in starts]
        )

    def _batch(self, x_m: Floats, y_m: Floats) -> NDArray[np.float32]:
        antenna, count = self._antenna, len(x_m)
        trains = np.zeros((count, 2, self._ticks), np.complex64)
        self._scene.add_echoes(trains, x_m, y_m)
        spectra = fft.fft(trains * self._fading, self._length)[..., : len(self._ghz)]
        turn = 2j * np.pi * self._ghz
        echoes = (spectra[:, PLANE] + spectra[:, POINT] * np.sqrt(turn)) * self._pulse
        echoes[:, : len(self._grain)] += self._grain * grain(x_m, y_m, self._waves)

        bounce, lift, coupling = self._sled(x_m, y_m).T[:, :, None]
        delay_ns = antenna.time_zero_ns + antenna.bounce_ns * bounce
        delay_ns += self._rng.normal(0, antenna.jitter_ns, (count, 1))
        echoes *= np.exp(antenna.lift_ns * (coupling - turn * lift))
        spectrum = ((self._direct + echoes) * np.exp(-turn * delay_ns)).astype(np.complex64)
        signal = fft.irfft(spectrum, self._length)[:, :: self._oversampling]
        signal = (signal[:, : self._settings.samples] + self._interference(count)) * self._gain
        limit_mv = antenna.clip * _DIRECT_WAVE_MV
        return np.asarray(
            signal.clip(-limit_mv, limit_mv) + antenna.dc * _DIRECT_WAVE_MV, np.float32
        )

    def _interference(self, count: int) -> Floats:
        """Receiver noise, and now and then a burst from the rover's own radio."""
        samples = self._settings.samples
        white = self._rng.standard_normal((count, samples), np.float32)
        noise = fft.irfft(fft.rfft(white) * self._noise_band, samples) * self._noise_mv
        for scan in np.flatnonzero(self._rng.random(count) < self._antenna.bursts_per_scan):
            tone = np.sin(
                np.arange(samples) * self._rng.uniform(0.2, 1.5) + self._rng.uniform(0, 7)
            )
            noise[scan] += tone * _DIRECT_WAVE_MV * 10 ** self._rng.uniform(-2.7, -1.2)
        return np.asarray(noise)


def _beam(antenna: Antenna, ground: Ground) -> Floats:
    cosine = np.linspace(0, 1, 256)
    from_critical = np.arccos(cosine) - math.asin(1 / ground.firn.surface_index)
    beam = cosine**antenna.beam_power * (
        1 + antenna.beam_lobe * np.exp(-((from_critical / 0.25) ** 2))
    )
    return np.asarray(beam / beam[-1])


def _grain_waves(ground: Ground, antenna: Antenna, ghz: Floats) -> NDArray[np.float32]:
    rng = np.random.default_rng([ground.seed, _GRAIN_WAVES])
    shape = (_GRAIN_WAVES, len(ghz))
    sine = np.tanh(rng.normal(0, 0.8 / math.sqrt(1 + antenna.beam_power), (2, *shape)))
    wavenumbers = 4 * np.pi * ghz * ground.firn.surface_index / LIGHT_M_PER_NS * sine
    return np.stack([*wavenumbers, rng.uniform(0, 2 * np.pi, shape)], axis=1).astype(np.float32)


def _noise_band(settings: RadarSettings, peak_ghz: float, colour: float) -> NDArray[np.float32]:
    ratio = fft.rfftfreq(settings.samples, settings.interval_ns) / peak_ghz
    band = np.exp(-(((ratio - 1) / 0.8) ** 2))
    return np.asarray(np.sqrt(1 - colour + colour * band / band.mean()), np.float32)
