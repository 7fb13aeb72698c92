import { basename, dirname, resolve } from 'node:path'
import * as v from 'valibot'
import { isFile } from '../loader/read-text.ts'
import { isFields } from '../protocol/fields.ts'
import { renameFixtureFiles } from '../protocol/fixture-files.ts'
import { Problem } from '../protocol/problem.ts'
import { type LoadedStory, SAMPLE_TRANSCRIPT, type Story } from '../protocol/story.ts'
import { describePath, explain, type Locate } from '../schema/explain.ts'
import { UNKNOWN_FIELD } from '../schema/parts.ts'
import { STORY_VERSION, storyListSchema, storySchema } from './story-schema.ts'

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

/** Checks what a story file holds: one story, a list of them, or that list as `stories`. */
export function checkStories(data: unknown, file: string, locate: Locate): LoadedStory[] {
  if (isFields(data) && 'stories' in data) {
    const { issues } = v.safeParse(storyListSchema, data)
    if (issues) throw explain(issues[0], 'The story file', locate)
    return checkStories(data.stories, file, path => locate(['stories', ...path]))
  }
  if (!Array.isArray(data)) return [checkStory(data, file, { locate })]
  return data.map((story, index) =>
    checkStory(story, file, {
      locate: path => locate([index, ...path]),
      name: index === 0 ? storyFileStem(file) : `${storyFileStem(file)} ${index + 1}`,
    }),
  )
}
