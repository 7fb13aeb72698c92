import { type LoadedStory, SAMPLE_TRANSCRIPT } from '../../protocol/story.ts'

export async function findStories(_source: unknown): Promise<LoadedStory[]> {
  return [{ name: 'after a conversation', origin: 'found', transcript: SAMPLE_TRANSCRIPT }]
}
