import { dirname, resolve } from 'node:path'
import { isFile } from '../loader/read-text.ts'
import type { InlineInput, InlineTest } from '../protocol/inline-test.ts'
import { type LoadedStory, SAMPLE_TRANSCRIPT } from '../protocol/story.ts'
import type { Locate } from '../schema/explain.ts'
import { checkStory } from '../stories/check-story.ts'
import { openTranscript } from '../transcript/open-transcript.ts'
import { resolveFixturePath } from '../world/files/create-files.ts'
import { SAMPLE_PATH } from '../world/sample/project.ts'
import { HOME } from '../world/setting.ts'
import { describesCall } from './subject-of.ts'
import type { PlacedFile } from './tool-call.ts'

/** Where a test is written. `root` is its mod's folder. */
export type Origin = { file: string; root: string; locate: Locate }

/** A test's input, with the story that is played before it. */
export type Scene = { story: LoadedStory; input: InlineInput; file?: PlacedFile }

const DEFAULT_FILE = 'fixture.txt'
const FILLER_LINE = `${'x'.repeat(79)}\n`

/** A path from the test's file or from the mod, or the name of an imported fixture. */
function findRecording(name: string, { file, root }: Origin): string {
  if (name === SAMPLE_TRANSCRIPT) return name
  const path = name.replaceAll('\\', '/')
  const beside = resolve(dirname(file), path)
  const imported = resolve(root, 'fixtures', `${path}.jsonl`)
  return [beside, resolve(root, path), imported].find(isFile) ?? (/[./]/.test(path) ? beside : imported)
}

export const isAbsent = (transcript: string): boolean => transcript !== SAMPLE_TRANSCRIPT && !isFile(transcript)

/** Claude Code's tools are given absolute paths, so a mod's hooks are too. */
function placeFile(input: InlineInput, transcript: string | undefined): PlacedFile | undefined {
  const needsPath = describesCall(input) && (input.content ?? input.old ?? input.offset ?? input.limit) !== undefined
  const file = input.file ?? (needsPath ? DEFAULT_FILE : undefined)
  if (file === undefined) return undefined
  const recording = transcript !== undefined && isFile(transcript) ? openTranscript(transcript) : undefined
  const cwd = recording?.cwd ?? SAMPLE_PATH
  if (typeof file === 'string') return { path: resolveFixturePath(cwd, file) }
  const { name = DEFAULT_FILE, size = 0, content, home } = file
  return { path: resolveFixturePath(home ? HOME : cwd, name), text: content ?? ''.padEnd(size, FILLER_LINE) }
}

/** Throws a `Problem` for a mistake in the test's story. */
export function setScene(test: InlineTest, origin: Origin): Scene {
  const { input = {} } = test
  const locate: Locate = path => origin.locate(['story', ...path])
  const story = checkStory(test.story ?? {}, origin.file, { locate, name: test.name ?? 'of this test' })
  const named = test.replay ?? (typeof input.transcript === 'string' ? input.transcript : undefined)
  const transcript = named === undefined ? story.transcript : findRecording(named, origin)
  const file = placeFile(input, transcript)
  const given = story.world ?? {}
  const world = {
    ...given,
    // Any `files` puts the sample project away, so that a bare path has nothing behind it.
    ...(file && { files: { ...given.files, ...(file.text !== undefined && { [file.path]: file.text }) } }),
    ...(input.now !== undefined && { now: input.now }),
    store: { ...given.store, ...input.store },
    model: [input.llm ?? [], given.model ?? []].flat(),
  }
  return { story: { ...story, transcript, world, options: { ...story.options, ...input.options } }, input, file }
}
