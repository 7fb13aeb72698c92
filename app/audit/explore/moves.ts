import type { SiteFrame } from '../../../engine/protocol/frame.ts'
import type { ControlIntent } from '../../../engine/protocol/intent.ts'
import { isWithin } from '../../../engine/protocol/node-path.ts'
import { formatPlace } from '../../../engine/protocol/problem.ts'
import type { Place, Step } from '../../../engine/protocol/step.ts'
import { type Control, controlsOf } from '../../../engine/sites/controls.ts'
import { linksIn, type View } from '../../../engine/steps/find.ts'
import { nameDeed } from '../../../engine/steps/name-deed.ts'
import { boxProps, type Element, elementsOf } from '../elements.ts'
import type { Wait } from '../watch.ts'

/** One thing that a person could do next. */
export type Move = {
  /** Moves of one kind run the same code: the Buttons of a list, say. */
  kind: string
  /** Tells it from the others of its kind. */
  name: string
  /** Worth doing once, and not again from each state. */
  isLong?: boolean
  /** Each run is played until a step leads to a frame that the run has been at. `isFirst` is for the first of its kind. */
  runs(isFirst: boolean): Step[][]
}

/** What is showing, and what the mod has hooks and timers for. */
export type Situation = View & { sites: SiteFrame[]; waits: Wait[]; hears(event: string): boolean }

/** Enough presses of Next or + to pass the end of a short list, and to reach two digits. */
const PRESSES = 12
const TEXTS = { words: 'Water the plants', empty: '', long: 'A very long entry '.repeat(20), CJK: '日本語の한글𠮷' }
/** A slow turn of the wheel, then a flick. */
const TICKS = [1, 1, 1, 3, 3, ...Array<number>(6).fill(10), ...Array<number>(12).fill(40)]
/** Shares of the body's width, for a hook that scrolls whichever column is under the pointer. */
const COLUMNS = [0.05, 0.3, 0.5, 0.7, 0.95]
const KEYS = ['down', 'up', 'right', 'left', 'end', 'home', 'pagedown', 'pageup', 'tab', 'space']
const AN_HOUR = 3_600_000

const once = (...steps: (Step | undefined)[]): Step[][] => steps.flatMap(step => (step ? [[step]] : []))
const repeated = (step: Step, count: number): Step[] => Array<Step>(count).fill(step)

export const lineOf = ({ sources }: SiteFrame, path: string): string =>
  sources[path] ? formatPlace(sources[path]) : path

function controlMoves(situation: Situation, site: SiteFrame, { node, path, key }: Control): Move[] {
  const line = lineOf(site, path)
  const at = { site: site.id, path }
  const named = (intent: ControlIntent): Step | undefined => nameDeed(situation, intent)
  const move = (how: string, runs: Move['runs'], name = key): Move => ({ kind: `${line} ${how}`, name, runs })
  switch (node.type) {
    case 'Button': {
      const { hotkey, label } = node.props
      const press: Move['runs'] = isFirst =>
        once(named({ type: 'press', ...at })).map(([step]) => repeated(step as Step, isFirst ? PRESSES : 1))
      const moves = [move('press', press, `${key} ${label}`)]
      if (hotkey === undefined || situation.frame.surface === 'mobile') return moves
      return [...moves, move('hotkey', () => once({ focus: { site: site.id } }, { key: hotkey }))]
    }
    case 'Select':
      return node.props.options.map(({ value }) =>
        move('select', () => once(named({ type: 'select', ...at, value })), `${key} ${value}`),
      )
    case 'Input':
      return Object.entries(TEXTS).map(([how, text]) =>
        move(how, () => once(...[false, true].map(isSubmit => named({ type: 'input', ...at, text, isSubmit })))),
      )
    case 'Markdown':
      return linksIn(node.props.text).map(({ href }) =>
        move('link', () => once(named({ type: 'press', ...at, href })), href),
      )
    case 'Client': {
      const [middle, corner]: [Place, Place] = [{ key }, { key, cell: [0, 0] }]
      const keys = KEYS.map(name => repeated({ key: name }, PRESSES))
      return [
        move('pointer', () => once({ hover: middle }, { click: middle }, { drag: [middle, corner] }, { hover: null })),
        { ...move('keys', () => [...once({ click: middle }), ...keys]), isLong: true },
      ]
    }
  }
}

/** The wheel goes past the top, down past the end, and back. */
function scrollMoves({ hears, frame }: Situation, { id, component, region, body }: SiteFrame): Move[] {
  if (region !== 'pane' && region !== 'band') return []
  const hasPointer = hears('ui.scroll') && frame.scrollModel === 'pointer'
  const moves = (hasPointer ? COLUMNS : [0.5]).map((share): Move => {
    const at: Place = { site: id, cell: [Math.floor(body.columns * share), Math.floor(body.rows / 2)] }
    const runs = () => [-1, 1, -1].map(sign => TICKS.map(ticks => ({ wheel: sign * ticks, at })))
    return { kind: `${component} wheel ${share}`, name: id, isLong: true, runs }
  })
  if (frame.surface === 'mobile' || !['ui.scroll', 'ui.focus', 'ui.key'].some(hears)) return moves
  const keys = () => [...once({ focus: { site: id } }), ...KEYS.slice(0, -1).map(key => repeated({ key }, PRESSES))]
  return [...moves, { kind: `${component} keys`, name: id, isLong: true, runs: keys }]
}

const isLit = ({ node }: Element): boolean => 'hover' in node && node.hover !== undefined

function siteMoves(situation: Situation, site: SiteFrame): Move[] {
  const elements = elementsOf(site)
  // No pointer reveals these.
  const hidden = elements.filter(element => boxProps(element).display === 'none' && !isLit(element))
  const controls = controlsOf(site.tree).filter(
    ({ isHidden, path }) => !isHidden || !hidden.some(element => isWithin(path, element.path)),
  )
  const hovers = elements.flatMap((element): Move[] => {
    const { key } = boxProps(element)
    if (key === undefined || ![element, ...element.children].some(isLit) || situation.frame.surface === 'mobile')
      return []
    return [
      { kind: `${lineOf(site, element.path)} hover`, name: '', runs: () => once({ hover: { key } }, { hover: null }) },
    ]
  })
  return [
    ...controls.flatMap(control => controlMoves(situation, site, control)),
    ...hovers,
    ...scrollMoves(situation, site),
  ]
}

/** How long the clock may run for one step: the quickest timer sets what that costs. */
export const ticksOf = (waits: Wait[], count: number): number =>
  Math.min(AN_HOUR, count * Math.min(...waits.map(({ ms }) => ms)))

function timerMoves({ waits }: Situation): Move[] {
  if (waits.length === 0) return []
  return [
    { kind: 'timers', name: '', runs: () => once({ advance: ticksOf(waits, 1) }, { advance: ticksOf(waits, 4) }) },
    { kind: 'time passes', name: '', isLong: true, runs: () => once({ advance: ticksOf(waits, 100) }) },
  ]
}

export function movesIn(situation: Situation): Move[] {
  const { question, tabs } = situation.frame
  const answers = (question?.options ?? []).map(answer => ({
    kind: 'answer',
    name: answer,
    runs: () => once({ answer }),
  }))
  if (answers.length > 0) return answers
  return [
    ...situation.sites.flatMap(site => siteMoves(situation, site)),
    ...tabs.flatMap(({ id, isShown }) =>
      isShown ? [] : { kind: 'show', name: id, runs: () => once({ showPane: id }) },
    ),
    ...timerMoves(situation),
  ]
}
