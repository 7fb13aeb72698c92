import { extname } from 'node:path'
import { findMods } from '../../engine/loader/find-mods.ts'
import { parseLenientJson } from '../../engine/loader/lenient-json.ts'
import type { LogEntry, MissingFixture } from '../../engine/protocol/log.ts'
import { Problem } from '../../engine/protocol/problem.ts'
import type { Step } from '../../engine/protocol/step.ts'
import type { Story } from '../../engine/protocol/story.ts'
import type { Theme } from '../../engine/protocol/surface.ts'
import type { Camera } from '../headless/browser/camera.ts'
import { describeProblem, shortPath } from '../output/describe-problem.ts'
import { describeUnanswered } from '../output/describe-unanswered.ts'
import { progressBar } from '../output/progress-bar.ts'
import type { Rendered, RenderOptions } from '../render/render-contract.ts'
import { renderStory } from '../render/render-story.ts'
import { adviseRecording, printRecording } from './print-recording.ts'
import { printNote } from './print/notes.ts'
import { misuse } from './read-flags.ts'
import { writeOutput } from './write-output.ts'

/** `steps` and `set` are the texts of their flags, and `themes` those that were asked for. */
export type RenderRequest = Omit<RenderOptions, 'steps' | 'set' | 'theme'> & {
  set?: string
  steps?: string[]
  themes?: Theme[]
  out?: string
  /** The name to save the story under. */
  record?: string
}

const EXAMPLES = { '--step': '{"press":"save"}', '--set': '{"seat":"full"}' }

const noted = new Set<string>()

function note(text: string): void {
  if (!noted.has(text)) printNote(text)
  noted.add(text)
}

/** What it holds is checked with the story. */
function readJson(flag: keyof typeof EXAMPLES, text: string): unknown {
  const fix = `Write it as JSON in single quotes, such as ${flag} '${EXAMPLES[flag]}'.`
  try {
    const data = parseLenientJson(text, '', `${flag} ${text}`, fix)
    if (typeof data === 'object' && data !== null && (flag === '--step' || !Array.isArray(data))) return data
  } catch (error) {
    throw error instanceof Problem ? misuse(error.message.replace(/^The /, ''), fix) : error
  }
  throw misuse(`${flag} ${text} is not an object`, fix)
}

function onlyMod(path: string): string {
  const [mod = path, ...others] = findMods(path)
  if (others.length === 0) return mod
  throw misuse(
    `${path} holds ${others.length + 1} mods, and render draws one`,
    `Name it: modstage render ${shortPath(mod)}`,
  )
}

async function renderOnce(options: RenderOptions, camera: Camera, out: string | undefined): Promise<Rendered> {
  const unanswered: MissingFixture[] = []
  const onLog = (entry: LogEntry): void => {
    if (entry.type === 'missing-fixture') unanswered.push(entry)
    options.onLog?.(entry)
  }
  const progress = progressBar('steps filmed')
  const rendered = await renderStory({ ...options, onLog, onProgress: progress.update }, camera).finally(progress.clear)
  const { output, frames, faults, advice, explanation, mistake } = rendered
  const isRead = out === undefined && ['text', 'ansi'].includes(options.format ?? 'text')
  // A file is left as it was, and a picture is not mixed with words.
  if (isRead || !mistake) writeOutput(output, out)
  if (explanation && (isRead || out !== undefined)) writeOutput(isRead ? `\n${explanation}` : explanation, undefined)
  else if (explanation) console.error(explanation.trimEnd())
  const recording = adviseRecording(unanswered, rendered.story, options) ?? []
  for (const text of [...describeUnanswered(unanswered), recording].flat()) note(text)
  for (const text of frames.flatMap(({ remarks }) => remarks)) note(text)
  if (advice && !mistake) note(advice)
  for (const fault of faults) console.error(describeProblem(fault))
  if (faults.length > 0 && !mistake) note('Mend that and run this again. --debug shows each hook as it runs.')
  if (!mistake) return rendered
  const next = options.explain ? '' : '\n  Add --explain to list the controls that are drawn at that point.'
  throw new Problem(mistake.message, { ...mistake, fix: `${mistake.fix ?? ''}${next}`.trim() })
}

function pictureMarkup(files: [Theme, string][], alt: string): string {
  const url = (file: string): string =>
    encodeURI(shortPath(file).replaceAll('\\', '/')).replace(/[#?&]/g, encodeURIComponent)
  const sources = files.map(
    ([theme, file]) => `  <source media="(prefers-color-scheme: ${theme})" srcset="${url(file)}">\n`,
  )
  const text = alt.replace(/[&<>"\p{Cc}]/gu, character => `&#${character.charCodeAt(0)};`)
  return `<picture>\n${sources.join('')}  <img alt="${text}" src="${url(files[0]?.[1] ?? '')}">\n</picture>\n`
}

/** Draws a story. A GIF is made for each of its themes: the second has its theme in its name. */
export async function printRender(
  { steps, set, themes, out, record, ...request }: RenderRequest,
  camera: Camera,
): Promise<number> {
  const asked = {
    theme: themes?.[0],
    ...request,
    mod: onlyMod(request.mod),
    steps: steps?.flatMap(text => readJson('--step', text) as Step | Step[]),
    set: set === undefined ? undefined : (readJson('--set', set) as Story),
  }
  const options = record === undefined ? asked : await printRecording(record, asked)
  const { story, frame, faults } = await renderOnce(options, camera, out)
  const other = (themes ?? story.themes)?.find(theme => theme !== frame.theme)
  if (options.format === 'gif' && other && out !== undefined) {
    const file = `${out.slice(0, out.length - extname(out).length)}.${other}${extname(out)}`
    faults.push(...(await renderOnce({ ...options, theme: other, explain: false }, camera, file)).faults)
    writeOutput(
      pictureMarkup(
        [
          [frame.theme, out],
          [other, file],
        ],
        story.name,
      ),
      undefined,
    )
  }
  return faults.length > 0 ? 1 : 0
}
