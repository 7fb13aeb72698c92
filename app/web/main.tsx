import '../../renderers/shared/fonts.css'
import './styles/page.css'
import './styles/parts.css'
import { createRoot } from 'react-dom/client'
import { Page } from './page.tsx'
import { followHistory } from './state/history.ts'
import { connect } from './state/socket.ts'

followHistory()
connect()
createRoot(document.getElementById('page') as HTMLElement).render(<Page />)
