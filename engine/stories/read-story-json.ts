import type { LoadedStory } from '../protocol/story.ts'
import { checkStories } from './check-story.ts'
import { locateInJson, parseLenientJson, readUserText } from '../loader/lenient-json.ts'
import { refuseRepeatedJsonKeys } from './repeated-keys.ts'

export const MAX_STORY_FILE_MB = 16
const SHAPE =
  'It must hold one story, such as { "steps": [] }, or a list of them. Comments and trailing commas are fine.'

export function readStoryJson(file: string): LoadedStory[] {
  const text = readUserText(file, 'story file', MAX_STORY_FILE_MB)
  const data = parseLenientJson(text, file, 'story file', SHAPE)
  const stories = checkStories(data, file, path => locateInJson(text, file, path))
  refuseRepeatedJsonKeys(text, file)
  return stories
}
