import type { Host } from '../../host/host-contract.ts'
import type { LoadedMod } from '../../loader/loaded-mod.ts'
import type { Component } from '../../protocol/component.ts'
import type { Fault } from '../../protocol/fault.ts'
import type { Frame, SiteFrame } from '../../protocol/frame.ts'
import type { LogEntry, MissingFixture } from '../../protocol/log.ts'
import type { Measure } from '../../protocol/metrics.ts'
import { childrenOf } from '../../protocol/node-path.ts'
import type { Step } from '../../protocol/step.ts'
import type { LoadedStory } from '../../protocol/story.ts'
import type { Surface } from '../../protocol/surface.ts'
import type { TreeNode } from '../../protocol/tree.ts'
import { capturedSites } from '../../session/captured-sites.ts'
import { openPlayer } from '../../steps/player.ts'
import type { Inspection } from '../../session/session-contract.ts'
import { rewrittenSites } from '../rewritten-sites.ts'
import { cluesOf } from './clues.ts'
import { type Content, contentOf, isGraphic } from './content.ts'

export type StorySource = {
  host: Host
  mod: LoadedMod
  measure: Measure
  /** Hears of each story that was tried and not kept, with the reason. */
  onPassedOver?(name: string, reason: string): void
}

/** What came of playing a story that might be worth keeping. */
export type Trial = Pick<Inspection, 'commands' | 'tools' | 'registrations' | 'soughtPaths'> & {
  story: LoadedStory
  surface: Surface
  /** The sites that the mod drew, or faulted in. */
  sites: (SiteFrame & { content: Content })[]
  /** The sites that Claude Code still draws itself, from props that the mod changed. */
  rewritten: Component[]
  /** Equal for two trials that show the same thing. Empty when nothing is shown. */
  picture: string
  /** Roughly, the characters shown. */
  size: number
  hasStatus: boolean
  question: Frame['question']
  modTheme: Frame['modTheme']
  /** What the mod printed, and its notices as they stand. */
  words: string[]
  faults: Fault[]
  missing: MissingFixture[]
}

const GRAPHIC_SIZE = 200
const TEXT_PROPS = ['label', 'text', 'source', 'value', 'placeholder']

function sizeOf(node: TreeNode): number {
  if (typeof node === 'string') return node.replace(/\s/g, '').length
  if (node.type === 'engine') return 0
  if (isGraphic(node)) return GRAPHIC_SIZE
  const props: Record<string, unknown> = node.props ?? {}
  const texts = TEXT_PROPS.flatMap(name => (typeof props[name] === 'string' ? props[name] : []))
  return [...texts, ...childrenOf(node)].reduce((sum, part) => sum + sizeOf(part), 0)
}

function describeFrame(
  frame: Frame,
  mod: LoadedMod,
): Pick<Trial, 'sites' | 'rewritten' | 'picture' | 'size' | 'hasStatus'> {
  const sites = capturedSites(frame, {}).filter(({ tree, fault }) => fault ?? (tree && sizeOf(tree) > 0))
  const changed = rewrittenSites(frame)
  const shown = [...sites, ...changed].map(({ tree, fault }) => fault?.message ?? tree)
  return {
    sites: sites.map(site => ({ ...site, content: contentOf(site, cluesOf(mod)) })),
    hasStatus: frame.status.length > 0,
    rewritten: [...new Set(changed.map(({ component }) => component))],
    picture:
      shown.length === 0 ? '' : JSON.stringify(shown, (key, value: unknown) => (key === 'handle' ? undefined : value)),
    size: sites.reduce((sum, { tree }) => sum + (tree ? sizeOf(tree) : 0), 0),
  }
}

/** A mod that has been started, with nothing granted, and has heard its story's transcript. */
export type Rehearsal = {
  /** Plays those of a story's steps that have not been played here. The story is cut short before a step that cannot be played. */
  play(story: LoadedStory): Promise<Trial>
  close(): void
}

export async function rehearse(
  { host, mod, measure }: StorySource,
  opening: LoadedStory,
  surface: Surface,
): Promise<Rehearsal> {
  const log: LogEntry[] = []
  const onLog = (entry: LogEntry): void => void (entry.type !== 'debug' && log.push(entry))
  const player = await openPlayer({ host, mod, measure, story: opening, surface, theme: 'dark', onLog })

  const said = [...(player.opening.said ?? [])]
  const steps: Step[] = []

  async function play(story: LoadedStory): Promise<Trial> {
    for await (const { step, outcome } of player.play(story.steps?.slice(steps.length) ?? [], { missed: 'stop' })) {
      steps.push(step)
      said.push(...(outcome.said ?? []))
    }
    const frame = player.frame()
    const { commands, tools, registrations, soughtPaths } = await player.inspect()
    return {
      story: story.steps ? { ...story, steps: [...steps] } : story,
      surface,
      ...describeFrame(frame, mod),
      question: frame.question,
      modTheme: frame.modTheme,
      words: [...said, ...frame.status, ...frame.toasts, ...(frame.question ? [frame.question] : [])].map(
        ({ text }) => text,
      ),
      faults: log.flatMap(entry => (entry.type === 'fault' ? entry.fault : [])),
      missing: log.filter(entry => entry.type === 'missing-fixture'),
      commands,
      tools,
      soughtPaths,
      registrations,
    }
  }
  return { play, close: player.close }
}

/** For a trial that only has to show what is drawn. Every surface is measured in cells, so that none needs a browser. */
export const inCells = (source: StorySource): StorySource => ({
  ...source,
  measure: (site, frame) => source.measure(site, { ...frame, surface: 'terminal' }),
})

export async function tryStory(source: StorySource, story: LoadedStory, surface: Surface): Promise<Trial> {
  const { play, close } = await rehearse(source, story, surface)
  return play(story).finally(close)
}
