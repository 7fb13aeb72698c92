import { type Fields, fieldsOf } from '../../protocol/fields.ts'
import type { Sound } from '../../protocol/mod-theme.ts'
import * as is from '../value-rules.ts'
import { optional, type Shape, type ValueRule } from '../value-rules.ts'
import { between, listFrom, only, provided } from './parts.ts'

const TONES = ['sine', 'triangle', 'square', 'saw', 'bell']
const NOISES = ['white', 'pink', 'brown', 'crackle']
const LONGEST_SECONDS = 4

function hertzOf(note: unknown): unknown {
  const [, letter, sign, octave] = (typeof note === 'string' && /^([A-G])([#b]?)(\d)$/.exec(note)) || []
  if (!letter) return note
  const semitone = 'C D EF G A B'.indexOf(letter) + Number(sign === '#') - Number(sign === 'b')
  return 440 * 2 ** ((semitone - 9) / 12 + Number(octave) - 4)
}

const hertz = is.numberFrom(20, 10_000)
const note = is.rule('a name such as "F#3", 20 to 10000 hertz, or 0', value => value === 0 || !hertz(hertzOf(value)))

const mix = {
  wave: is.oneOf(...TONES, ...NOISES),
  gain: between(0, 1),
  pan: between(-1, 1),
  filter: optional(only({ type: is.oneOf('lowpass', 'highpass', 'bandpass'), hz: hertz, to: optional(hertz) })),
  tremolo: optional(only({ hz: is.numberFrom(0.05, 30), depth: is.numberFrom(0, 1) })),
}

type Hit = { notes?: unknown[]; step?: number; attack?: number; release?: number }
const endsInTime = provided<Hit>(
  ({ notes = [0], step = 0, attack = 0.005, release = 0.4 }) =>
    (notes.length - 1) * step + Math.max(attack, release) <= LONGEST_SECONDS,
  `lasts over ${LONGEST_SECONDS} seconds`,
)

function layerShape({ wave, drone }: Fields, place: 'ambience' | 'cue' | 'click'): Shape {
  const isTone = !NOISES.includes(wave as string)
  const notes: Shape = isTone ? { notes: listFrom(1, 16, note) } : {}
  if (place === 'ambience' && drone !== undefined) return { ...mix, ...notes, drone: is.onlyTrue }
  return {
    ...mix,
    ...notes,
    attack: between(0.002, 2),
    release: between(0.01, 4),
    ...(isTone && { glide: between(-24, 24) }),
    ...(isTone && place !== 'click' && { step: between(0, 2) }),
    ...(place === 'ambience' && { scatter: is.numberFrom(0.02, 10) }),
  }
}

function layersOf(place: Parameters<typeof layerShape>[1]): ValueRule {
  const layer = is.all(value => only(layerShape(fieldsOf(value), place))(value), endsInTime)
  return optional(only({ layers: listFrom(1, 8, layer), reverb: between(0, 1) }))
}

const cues = Object.fromEntries(
  ['send', 'tool', 'compact', 'done', 'ask', 'error'].map(name => [name, layersOf('cue')]),
)

export const soundRule: ValueRule = is.all(
  only({ ambience: layersOf('ambience'), cues: optional(only({ ...cues, click: layersOf('click') })) }),
  provided<Sound>(
    sound => sound.ambience ?? Object.values(sound.cues ?? {}).some(Boolean),
    'has no ambience and no cue',
  ),
)
