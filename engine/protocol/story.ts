import type { Component } from './component.ts'
import type { Device, ScrollModel, Seat } from './frame.ts'
import type { Step } from './step.ts'
import type { Surface, Theme } from './surface.ts'
import type { ModelFixture, RateLimit, WorldFixture } from './world-fixture.ts'

/** A pointer event or a key that a test sent to the Client with this key. */
export type ClientAct = { client: string; kind: 'key' | 'pointer'; event: Record<string, unknown> }

export type { ModelFixture, RateLimit, WorldFixture }

/** The `transcript` that names the built-in conversation instead of a file. */
export const SAMPLE_TRANSCRIPT = 'sample'

/** A part of a picture that is left out of the comparison. */
export type Mask = { key: string } | { text: string } | { left: number; top: number; columns: number; rows: number }

/** A story as its author writes it. */
export type Story = {
  /** The story format's version. modstage writes it into the stories that it records. */
  version?: 1
  name?: string
  /** It comes after the mod's other stories, found ones too, so that it does not become the default. */
  recorded?: boolean
  columns?: number
  rows?: number
  fullscreen?: boolean
  /** The body of the terminal's dock, as if the person had dragged its edge there. */
  dockColumns?: number
  paneColumns?: number
  site?: Component
  /** Overrides the seat that the mod asks for, where the surface has that seat. */
  seat?: Seat
  surfaces?: Surface[]
  themes?: Theme[]
  scroll?: ScrollModel
  device?: Device
  options?: Record<string, unknown>
  with?: string[]
  world?: WorldFixture
  transcript?: string
  steps?: Step[]
  /** The story fails without a fault whose message holds `fault`. With `blank`, it is meant to draw and print nothing. */
  expect?: { fault?: string; blank?: true; surfaces?: Surface[] }
  mask?: Mask[]
  /** The share of pixels, 0 to 1, that may differ from the baseline. */
  threshold?: number
  /** Audit rules that say nothing about this story. */
  ignore?: string[]
}

/** A checked story with a name that is unique in its mod, and with `with` and `transcript` as absolute paths. */
export type LoadedStory = Story & {
  name: string
  origin: 'written' | 'found' | 'test'
  file?: string
  /** A found story that draws nothing: why, and what to add. */
  advice?: string
  /** A found story that shows the mod on this surface, and not all of it in the terminal. */
  drawsOn?: Surface
  /** The test whose set-up this story starts from, paused at its `mount`th `$.ui.mount`, counted from 0. */
  test?: { file: string; name: string; mount: number }
}
