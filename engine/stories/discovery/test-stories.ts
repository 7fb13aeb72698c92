import type { LoadedStory } from '../../protocol/story.ts'
import type { StorySource } from './trial.ts'

export const testStories = async (_source: StorySource): Promise<LoadedStory[]> => []
