import { basename, dirname, resolve } from 'node:path'
import * as v from 'valibot'
import { isFile } from '../loader/read-text.ts'
import { renameFixtureFiles } from '../protocol/fixture-files.ts'
import { Problem, type SourcePlace } from '../protocol/problem.ts'
import { type LoadedStory, SAMPLE_TRANSCRIPT, type Story } from '../protocol/story.ts'
import { UNKNOWN_FIELD } from '../schema/parts.ts'
import { didYouMean } from '../wording/did-you-mean.ts'
import { STORY_VERSION, storySchema } from './story-schema.ts'

export type FieldPath = (string | number)[]
/** Finds a field of the checked value in its file. */
export type Locate = (path: FieldPath) => SourcePlace

const SHOWN_CHARACTERS = 60

const describePath = (path: FieldPath): string =>
  path.map((part, index) => (typeof part === 'number' ? `[${part}]` : index === 0 ? part : `.${part}`)).join('')

export function explain(issue: v.BaseIssue<unknown>, title: string, locate: Locate, page = 'stories'): Problem {
  const path = (issue.path ?? []).map(({ key }) => key as string | number)
  const place = locate(path)
  if (issue.message.startsWith(UNKNOWN_FIELD)) {
    const known = issue.message.slice(UNKNOWN_FIELD.length).split(' ')
    const field = String(path.at(-1))
    const within = path.length > 1 ? ` in ${describePath(path.slice(0, -1))}` : ''
    const fix =
      didYouMean(field, known) ?? `The fields here are ${known.filter(name => name !== '$schema').join(', ')}.`
    return new Problem(`${title} has an unknown field "${field}"${within}.`, { place, fix })
  }
  const subject = path.length > 0 ? `${title}: ${describePath(path)}` : title
  const isShown = issue.input !== undefined && typeof issue.input !== 'object'
  const given = isShown ? `, not ${String(JSON.stringify(String(issue.input))).slice(0, SHOWN_CHARACTERS)}` : ''
  const shown = typeof issue.input === 'string' ? given : given.replaceAll('"', '')
  const choices = issue.type === 'picklist' ? (issue.expected?.match(/[\w-]+/g) ?? []) : []
  const fix = didYouMean(String(issue.input), choices) ?? `Every field is listed in modstage's docs/${page}.md.`
  return new Problem(`${subject} ${issue.message}${shown}.`, { place, fix })
}

const storyFileStem = (file: string): string => basename(file).replace(/(\.stories)?\.\w+$/, '')

/** Checks one story from `file`, against whose folder its paths are resolved. Throws a `Problem` at the first mistake. */
export function checkStory(
  data: unknown,
  file: string,
  { locate = () => ({ file }), name = storyFileStem(file) }: { locate?: Locate; name?: string } = {},
): LoadedStory {
  const given = (data ?? {}) as { name?: unknown; version?: unknown }
  const title = `Story "${typeof given.name === 'string' ? given.name : name}"`
  if (typeof given.version === 'number' && given.version > STORY_VERSION) {
    throw new Problem(`${title} is in format version ${given.version}; this modstage reads version ${STORY_VERSION}.`, {
      place: locate(['version']),
      fix: 'Update modstage.',
    })
  }
  const { issues, output } = v.safeParse(storySchema, data)
  if (issues) {
    // A misspelt field also makes the right one missing, and the misspelling is the better thing to report.
    throw explain(issues.find(({ message }) => message.startsWith(UNKNOWN_FIELD)) ?? issues[0], title, locate)
  }
  const present = Object.entries(output).filter(([field, value]) => value !== undefined && field !== '$schema')
  const story = Object.fromEntries(present) as Story
  const turnStep = story.steps?.findIndex(step => 'turn' in step) ?? -1
  if (turnStep >= 0 && story.transcript === undefined) {
    throw new Problem(`${title} has a turn step but no transcript.`, {
      place: locate(['steps', turnStep]),
      fix: `Add transcript: '${SAMPLE_TRANSCRIPT}', or the path of a transcript.`,
    })
  }
  const beside = (path: string): string => resolve(dirname(file), path.replaceAll('\\', '/'))
  if (story.with) story.with = story.with.map(beside)
  if (story.transcript && story.transcript !== SAMPLE_TRANSCRIPT) story.transcript = beside(story.transcript)
  const found = renameFixtureFiles(story, (path, at) => {
    if (isFile(beside(path))) return beside(path)
    throw new Problem(`${title}: ${describePath(at)} names ${path}, which is not a file.`, {
      place: locate(at),
      fix: "Give its path from the story's own folder.",
    })
  })
  return { ...found, name: story.name ?? name, origin: 'written', file }
}

/** Checks what a story file holds: one story, or a list of them. */
export function checkStories(data: unknown, file: string, locate: Locate): LoadedStory[] {
  if (!Array.isArray(data)) return [checkStory(data, file, { locate })]
  return data.map((story, index) =>
    checkStory(story, file, {
      locate: path => locate([index, ...path]),
      name: index === 0 ? storyFileStem(file) : `${storyFileStem(file)} ${index + 1}`,
    }),
  )
}
