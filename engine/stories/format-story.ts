import { dirname, isAbsolute, relative, sep } from 'node:path'
import { enclosingPlugin } from '../loader/find-mods.ts'
import { schemaReference } from '../loader/schema-files.ts'
import { renameFixtureFiles } from '../protocol/fixture-files.ts'
import { type LoadedStory, SAMPLE_TRANSCRIPT, type Story } from '../protocol/story.ts'
import { checkStory } from './check-story.ts'
import { STORY_FIELDS, STORY_VERSION } from './story-schema.ts'

/** A story as its author would write it in `file`: with its paths taken from there, and nothing that loading added. */
export function writtenForm(story: Story, file: string): Story {
  const beside = (path: string): string => relative(dirname(file), path).replaceAll(sep, '/') || '.'
  const { transcript } = story
  const fields: Record<string, unknown> = {
    ...renameFixtureFiles(story, path => (isAbsolute(path) ? beside(path) : path)),
    version: STORY_VERSION,
    with: story.with?.map(beside),
    transcript: transcript === undefined || transcript === SAMPLE_TRANSCRIPT ? transcript : beside(transcript),
  }
  return Object.fromEntries(STORY_FIELDS.flatMap(name => (fields[name] === undefined ? [] : [[name, fields[name]]])))
}

const MOST_JOINED_CHARACTERS = 100

/** Indented JSON, in which a short list or object of plain values has one line. */
export const formatJson = (value: unknown): string =>
  JSON.stringify(value, null, 2).replace(/[[{]\n(?: +[^ \]}].*(?<![[{])\n)+ *[\]}]/g, (part: string) => {
    const joined = part.startsWith('[') ? part.replace(/,\n */g, ', ').replace(/\n */g, '') : part.replace(/\n */g, ' ')
    return joined.length > MOST_JOINED_CHARACTERS ? part : joined
  })

/**
 * The text of a story file, with a field or a step on each line, and the story that loading it would give. Throws a
 * `Problem` when it would not load.
 */
export function formatStory(story: Story, file: string): { text: string; loaded: LoadedStory } {
  const { steps = [], ...fields } = writtenForm(story, file)
  const root = enclosingPlugin(dirname(file))
  const lines = Object.entries({ ...(root && { $schema: schemaReference('story', root, file) }), ...fields }).map(
    ([field, value]) =>
      `"${field}": ${field === 'world' ? formatJson(value).replaceAll('\n', '\n  ') : JSON.stringify(value)}`,
  )
  const listed = steps.map(step => `\n    ${JSON.stringify(step)}`).join(',')
  const text = `{\n  ${[...lines, `"steps": [${listed}${listed && '\n  '}]`].join(',\n  ')}\n}\n`
  return { text, loaded: checkStory(JSON.parse(text), file) }
}
