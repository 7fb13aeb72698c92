import '../../../renderers/shared/fonts.css'
import '../styles/page.css'
import '../styles/parts.css'
import { createRoot } from 'react-dom/client'
import { type Packed, unpack } from '../../wire/packed.ts'
import { type Recording, RECORDING_ID } from '../../wire/recording.ts'
import { followHistory } from '../state/history.ts'
import { playRecording } from './play-recording.ts'
import { RecordingPage } from './recording-page.tsx'

const packed = JSON.parse(document.getElementById(RECORDING_ID)?.textContent ?? '') as Packed
playRecording(unpack(packed) as Recording)
followHistory()
createRoot(document.getElementById('page') as HTMLElement).render(<RecordingPage />)
