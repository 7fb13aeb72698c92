import { setImmediate } from 'node:timers/promises'
import type { Frame } from '../../../engine/protocol/frame.ts'
import { Problem } from '../../../engine/protocol/problem.ts'
import type { Surface } from '../../../engine/protocol/surface.ts'
import { openPlayer, type PlayerOptions } from '../../../engine/steps/player.ts'
import type { Camera } from '../../headless/browser/camera.ts'
import { turnByTurn } from '../../headless/turn-by-turn.ts'
import type { RenderOptions } from '../render-contract.ts'
import type { Bitmap } from './bitmap.ts'
import { browserPainter } from './browser-painter.ts'
import { type Cue, cuesOf } from './cues.ts'
import { GifFile } from './gif-file.ts'
import { leastLength, LONGEST_GIF_SECONDS, PACE } from './pace.ts'
import type { Painter, Painting } from './painter.ts'
import { Pointers } from './pointers.ts'
import { terminalPainter } from './terminal-painter.ts'

function refuseIfLong(ms: number): void {
  if (ms <= LONGEST_GIF_SECONDS * 1000) return
  throw new Problem(`A GIF lasts at most ${LONGEST_GIF_SECONDS} seconds, and this story would take longer`, {
    fix: 'End it earlier with --snapshot NAME, or film a shorter story.',
    exitCode: 2,
  })
}

/** The animation is the author's, and shows nothing of modstage. */
const withoutBanner = (frame: Frame): Frame =>
  frame.screen ? { ...frame, screen: { ...frame.screen, banner: undefined } } : frame

async function encode(cues: AsyncIterable<Cue>, painter: Painter, surfaces: Surface[]): Promise<Buffer> {
  const pointers = new Pointers(surfaces)
  let painting: Painting | undefined
  let film: { file: GifFile; canvas: Bitmap } | undefined
  let last: Cue | undefined

  function add({ bitmap, scale }: Painting, ms: number, pressed?: unknown[]): void {
    film ??= { file: new GifFile(bitmap.width, bitmap.height), canvas: { ...bitmap, pixels: bitmap.pixels.slice() } }
    film.canvas.pixels.set(bitmap.pixels)
    pointers.drawOn(film.canvas, scale, pressed)
    film.file.add(film.canvas, ms)
    refuseIfLong(film.file.ms)
  }

  for await (const cue of cues) {
    if (cue.type === 'show') {
      const isSame = last?.type === 'show' && last.frames.every((frame, index) => frame === cue.frames[index])
      last = cue
      if (!painting || !isSame) painting = await painter.paint(cue.frames.map(withoutBanner))
      if (cue.isTyping) pointers.hide()
      if (cue.ms > 0) add(painting, cue.ms, cue.held)
      // A native image is freed only between turns of the event loop.
      await setImmediate()
    } else if (painting && cue.type === 'move') {
      for (const _ of pointers.glide(painting, cue.aims, PACE.move / PACE.frame))
        add(painting, PACE.frame, cue.isHeld ? cue.aims : [])
    } else if (painting && cue.aims.some(Boolean)) add(painting, PACE.click, cue.aims)
  }
  if (film) return film.file.end()
  throw new Problem('The mod draws nothing in this story', { fix: 'Add --window to film the whole app.' })
}

/** The picture has one size throughout, which a rehearsal finds. That also refuses a long story before it is drawn. */
async function rehearse(cues: AsyncIterable<Cue>, painter: Painter): Promise<void> {
  let [fitted, ms]: [Frame[], number] = [[], 0]
  for await (const cue of cues) {
    if (cue.type !== 'show') continue
    refuseIfLong((ms += cue.ms))
    if (cue.isTyping) continue
    for (const frame of cue.frames) if (!fitted.includes(frame)) await painter.fit(frame)
    fitted = cue.frames
  }
}

export type FilmOptions = Pick<RenderOptions, 'window' | 'onProgress'> & { camera: Camera }

/** One surface is filmed as its whole window, where the prompt and toasts are. */
export async function filmStory(
  cast: Omit<PlayerOptions, 'surface'>,
  surfaces: Surface[],
  { window: isWindow = false, camera, onProgress }: FilmOptions,
): Promise<Buffer> {
  const story = await turnByTurn({ ...cast, surface: 'terminal' })
  const { steps = [] } = story
  refuseIfLong(leastLength(steps))
  const framing = { story, isWindow: isWindow || surfaces.length === 1 }
  const painter = String(surfaces) === 'terminal' ? terminalPainter() : browserPainter(camera, framing.isWindow)

  async function* play(onStep: (done: number) => void): AsyncGenerator<Cue> {
    const ending = new AbortController()
    try {
      const { signal } = ending
      const players = await Promise.all(surfaces.map(surface => openPlayer({ ...cast, story, surface, signal })))
      yield* cuesOf(players, framing, onStep)
    } finally {
      ending.abort()
    }
  }

  await rehearse(
    play(() => onProgress?.(0, steps.length)),
    painter,
  )
  return encode(
    play(done => onProgress?.(done, steps.length)),
    painter,
    surfaces,
  )
}
