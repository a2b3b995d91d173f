package lsp

import (
	"crypto/rand"
	"time"

	"go.lsp.dev/protocol"
)

// progressDelay is how long work may take before the editor shows it.
const progressDelay = 300 * time.Millisecond

type progressParams struct {
	Token protocol.ProgressToken `json:"token"`
	Value any                    `json:"value"`
}

// progress shows title in the editor, if the work lasts, until done is called.
// The token is the client's, or nil.
func (s *server) progress(token protocol.ProgressToken, title string) (done func()) {
	if token == nil && !s.client.progress {
		return func() {}
	}
	finished := make(chan struct{})
	timer := time.AfterFunc(progressDelay, func() {
		if token == nil {
			token = protocol.String(rand.Text())
			if s.await(protocol.MethodWindowWorkDoneProgressCreate, &protocol.WorkDoneProgressCreateParams{Token: token}, nil) != nil {
				return
			}
		}
		s.notify(protocol.MethodProgress, progressParams{token, &protocol.WorkDoneProgressBegin{Kind: "begin", Title: title}})
		<-finished
		s.notify(protocol.MethodProgress, progressParams{token, &protocol.WorkDoneProgressEnd{Kind: "end"}})
	})
	return func() {
		timer.Stop()
		close(finished)
	}
}
