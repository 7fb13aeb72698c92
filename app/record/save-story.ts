import { existsSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { applyEdits, modify, parse } from 'jsonc-parser'
import { readUserText } from '../../engine/loader/lenient-json.ts'
import { isFields } from '../../engine/protocol/fields.ts'
import { fixtureFiles } from '../../engine/protocol/fixture-files.ts'
import { Problem } from '../../engine/protocol/problem.ts'
import type { LoadedStory, Story } from '../../engine/protocol/story.ts'
import { formatJson, formatStory, writtenForm } from '../../engine/stories/format-story.ts'
import { MAX_STORY_FILE_MB, readStoryJson } from '../../engine/stories/read-story-json.ts'
import { safeName } from '../../engine/wording/safe-name.ts'
import { refuseLinks, writeWhole } from '../output/work-folder.ts'
import { SideFiles } from './side-files.ts'

/** Where a story is to be saved. `existing` is the story that is there now, and is to be changed in place. */
export type Target = { root: string; file: string; existing?: LoadedStory }

const PLACEHOLDER = '\0'

export function refuseTest({ test }: LoadedStory): void {
  if (test)
    throw new Problem("A story from a test starts from that test's own set-up, which a story file cannot hold", {
      fix: 'Record from another story.',
    })
}

/** The file of a story that has none yet. Nothing is ever replaced by a new one. */
export function newTarget(root: string, name: string, others: LoadedStory[] = []): Target {
  const file = join(root, 'stories', `${safeName(name)}.stories.json`)
  if (others.some(other => other.name === name) || existsSync(file))
    throw new Problem(`There is a story named "${name}" already`, { fix: 'Choose another name.' })
  return { root, file }
}

/** Sets or removes one field, and leaves the rest of the text as it was, with its comments. */
function withField(text: string, path: (string | number)[], value: unknown): string {
  const formattingOptions = { insertSpaces: !/^\t/m.test(text), tabSize: /^ +/m.exec(text)?.[0].length ?? 2 }
  const marked = applyEdits(text, modify(text, path, value === undefined ? value : PLACEHOLDER, { formattingOptions }))
  if (value === undefined) return marked
  const at = marked.indexOf(JSON.stringify(PLACEHOLDER))
  const [indent = ''] = /^[ \t]*/.exec(marked.slice(marked.lastIndexOf('\n', at) + 1)) ?? []
  const written = formatJson(value).replaceAll('\n', (text.includes('\r\n') ? '\r\n' : '\n') + indent)
  return marked.slice(0, at) + written + marked.slice(at + JSON.stringify(PLACEHOLDER).length)
}

/** The text of a story's file, with only the fields that differ written anew. */
function edited(file: string, existing: LoadedStory, story: Story): string {
  let text = readUserText(file, 'story file', MAX_STORY_FILE_MB)
  const data: unknown = parse(text)
  const index = readStoryJson(file).findIndex(({ name }) => name === existing.name)
  if (index < 0)
    throw new Problem(`The story "${existing.name}" is no longer in its file`, { place: { file }, fix: 'Try again.' })
  const change = (path: (string | number)[], before: unknown, after: unknown): void => {
    if (isDeepStrictEqual(before, after)) return
    const isGrown =
      Array.isArray(before) &&
      Array.isArray(after) &&
      before.length > 0 &&
      isDeepStrictEqual(before, after.slice(0, before.length))
    if (isGrown) for (const item of after.slice(before.length)) text = withField(text, [...path, -1], item)
    else if (isFields(before) && isFields(after) && path.at(-1) !== 'recorded')
      for (const key of Object.keys({ ...before, ...after })) change([...path, key], before[key], after[key])
    else text = withField(text, path, after)
  }
  const plain = (each: Story): unknown =>
    JSON.parse(JSON.stringify(writtenForm({ ...each, steps: each.steps ?? [] }, file)))
  change(
    Array.isArray(data) ? [index] : isFields(data) && 'stories' in data ? ['stories', index] : [],
    plain(existing),
    plain(story),
  )
  return text
}

/** Writes a story and the files of its large answers. The files of an earlier recording that it no longer has are removed. */
export function saveStory(
  { root, file, existing }: Target,
  given: Story & { name: string },
  aside = new SideFiles(file, given.name),
): void {
  const story = aside.adopt(given)
  if (story.world?.recorded) story.world = { ...story.world, recorded: aside.setAside(story.world.recorded) }
  refuseLinks(root, aside.folder)
  // Git must not change the line ends of what a program printed.
  if (aside.contents.size > 0) writeWhole(root, join(aside.folder, '.gitattributes'), '* -text\n')
  for (const [path, content] of aside.contents) writeWhole(root, path, content)
  const { text } = formatStory(story, file)
  writeWhole(root, file, existing ? edited(file, existing, story) : text)
  const kept = fixtureFiles(story)
  for (const path of existing ? fixtureFiles(existing) : [])
    if (dirname(path) === aside.folder && !kept.includes(path)) rmSync(path, { force: true })
}
