// What the benchmark needs from behind the public API. It is bundled before use.
export { openCamera } from '../../../app/headless/browser/camera.ts'
export { openHeadless } from '../../../app/headless/open-headless.ts'
export { loadMod } from '../../../engine/loader/load-mod.ts'
export { capturedSites } from '../../../engine/session/captured-sites.ts'
export { playStory } from '../../../engine/steps/player.ts'
export { loadStories } from '../../../engine/stories/load-stories.ts'
