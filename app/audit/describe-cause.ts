import type { Step } from '../../engine/protocol/step.ts'
import type { LoadedStory } from '../../engine/protocol/story.ts'
import { EVIDENCE } from '../../engine/protocol/surface.ts'
import { type Cause, columnsOf, placeOf } from './causes.ts'
import { trailOf } from './elements.ts'
import { type Finding, SEVERITIES } from './finding.ts'
import type { Route, Sighting } from './take.ts'

/** The fields that change nothing in how a story plays on one surface, once its steps are replaced. */
const NO_SET_UP = [
  'version',
  'name',
  'origin',
  'file',
  'advice',
  'drawsOn',
  'steps',
  'surfaces',
  'themes',
  'mask',
  'threshold',
  'ignore',
]

const isEmpty = (value: unknown): boolean => value === undefined || JSON.stringify(value) === '{}'

const hasSetUp = (story: LoadedStory): boolean =>
  Object.entries(story).some(([field, value]) => !isEmpty(value) && !NO_SET_UP.includes(field))

function sharedSteps(own: Step[], steps: Step[]): number {
  const parting = own.findIndex((step, index) => step !== steps[index])
  return parting < 0 ? own.length : parting
}

function renderArguments({ take, frame }: Sighting, { settings, steps }: Route): string[] {
  const { story, surface, route } = take
  const isNamed = hasSetUp(story)
  const isWhole = isNamed && sharedSteps(route.steps, steps) === route.steps.length
  const fields = { ...settings, ...(isNamed && !isWhole && { steps: [] }) }
  const added = isWhole ? steps.slice(route.steps.length) : steps
  return [
    take.audit.mod.root,
    // With no story and no step, `render` would choose a story.
    ...(isNamed ? ['--story', story.name] : added.length === 0 ? ['--step', '{"advance":0}'] : []),
    ...(surface === 'terminal' ? [] : ['--surface', surface]),
    ...(frame.theme === (isNamed ? route.theme : 'dark') ? [] : ['--theme', frame.theme]),
    ...(Object.keys(fields).length > 0 ? ['--set', JSON.stringify(fields)] : []),
    ...added.flatMap(step => ['--step', JSON.stringify(step)]),
  ]
}

/** `shortest` is what shrinking left. Its frame may hold other text, so the words and the element are its own. */
export function findingOf({ sighting, widths, surfaces, otherPlaces }: Cause, shortest: Sighting): Finding {
  const { take, frame, route, size } = sighting
  const { flaw, site } = shortest
  const { rule, element, at, fix } = flaw
  const { surface, theme } = frame
  const isModelled = surface !== 'terminal' && !flaw.isCertain
  const basis = surface === 'desktop' ? '' : `, ${EVIDENCE[surface]}`
  return {
    rule,
    severity: SEVERITIES[rule],
    mod: take.audit.mod.name,
    story: take.story.name,
    surface,
    surfaces,
    theme,
    seat: site?.seat,
    columns: columnsOf(sighting),
    widths,
    message: isModelled ? `${flaw.message} (${surface} is modelled${basis})` : flaw.message,
    fix,
    site: site?.id,
    path: element?.path ?? at?.path,
    trail: element ? trailOf(element) : at?.trail,
    place: placeOf(sighting),
    otherPlaces,
    isModelled,
    settings: { ...route.settings, ...size },
    afterSteps: sharedSteps(take.route.steps, route.steps),
    steps: shortest.route.steps,
    renderArguments: renderArguments(sighting, shortest.route),
  }
}
