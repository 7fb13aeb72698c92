import type { Story } from './story.ts'
import type { FileFixture, RecordedWorld, WorldFixture } from './world-fixture.ts'

type FieldPath = (string | number)[]
/** Gives the path that a file is to be named by. `at` is the field of the story that names it. */
type Rename = (path: string, at: FieldPath) => string

function inReplies<Reply extends { replies?: object[] }>(
  reply: Reply,
  field: string,
  at: FieldPath,
  rename: Rename,
): Reply {
  const path = (reply as Record<string, unknown>)[field]
  const replies = reply.replies?.map((each, index) => inReplies(each, field, [...at, 'replies', index], rename))
  return {
    ...reply,
    ...(typeof path === 'string' && { [field]: rename(path, [...at, field]) }),
    ...(replies && { replies }),
  }
}

function inWorld<World extends WorldFixture | RecordedWorld>(world: World, at: FieldPath, rename: Rename): World {
  const { files, process, http } = world
  const inFile = ([name, content]: [string, FileFixture]) => [
    name,
    content && typeof content === 'object' && 'file' in content
      ? { file: rename(content.file, [...at, 'files', name]) }
      : content,
  ]
  return {
    ...world,
    ...(files && { files: Object.fromEntries(Object.entries(files).map(inFile)) }),
    ...(process && {
      process: process.map((each, index) => inReplies(each, 'stdoutFile', [...at, 'process', index], rename)),
    }),
    ...(http && { http: http.map((each, index) => inReplies(each, 'bodyFile', [...at, 'http', index], rename)) }),
    ...('recorded' in world && world.recorded && { recorded: inWorld(world.recorded, [...at, 'recorded'], rename) }),
  }
}

/** The story, with another path for each file that its world or a `world` step names. */
export function renameFixtureFiles<Given extends Story>(story: Given, rename: Rename): Given {
  const steps = story.steps?.map((step, index) =>
    'world' in step ? { ...step, world: inWorld(step.world as WorldFixture, ['steps', index, 'world'], rename) } : step,
  )
  return { ...story, ...(story.world && { world: inWorld(story.world, ['world'], rename) }), ...(steps && { steps }) }
}

export function fixtureFiles(story: Story): string[] {
  const paths: string[] = []
  renameFixtureFiles(story, path => (paths.push(path), path))
  return paths
}
