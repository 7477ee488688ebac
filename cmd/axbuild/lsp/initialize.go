package lsp

import (
	"context"
	"slices"

	"go.lsp.dev/protocol"
)

// abilities is what the client can do beyond the least that the protocol asks.
type abilities struct {
	markdown, refreshLenses, progress, versionedEdits bool
}

func abilitiesOf(client protocol.ClientCapabilities) abilities {
	workspace, hover := orZero(client.Workspace), orZero(orZero(client.TextDocument).Hover)
	return abilities{
		markdown:       slices.Contains(hover.ContentFormat, protocol.MarkupKindMarkdown),
		refreshLenses:  orZero(orZero(workspace.CodeLens).RefreshSupport),
		progress:       orZero(orZero(client.Window).WorkDoneProgress),
		versionedEdits: orZero(orZero(workspace.WorkspaceEdit).DocumentChanges),
	}
}

func orZero[T any](optional *T) (value T) {
	if optional != nil {
		value = *optional
	}
	return value
}

func (s *server) Initialize(_ context.Context, params *protocol.InitializeParams) (*protocol.InitializeResult, error) {
	s.initialized, s.can = true, abilitiesOf(params.Capabilities)
	s.encoding = chooseEncoding(orZero(params.Capabilities.General).PositionEncodings)
	folders, _ := params.WorkspaceFolders.Get()
	if root := params.RootURI; len(folders) == 0 && root != nil { //nolint:staticcheck // Some clients send nothing else.
		folders = []protocol.WorkspaceFolder{{URI: *root}}
	}
	s.changeFolders(folders, nil)
	return &protocol.InitializeResult{
		ServerInfo: protocol.ServerInfo{Name: "axbuild"},
		Capabilities: protocol.ServerCapabilities{
			PositionEncoding: protocol.PositionEncodingKind(s.encoding),
			TextDocumentSync: &protocol.TextDocumentSyncOptions{
				OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindIncremental), Save: &protocol.SaveOptions{},
			},
			HoverProvider:          protocol.Boolean(true),
			DefinitionProvider:     protocol.Boolean(true),
			CodeLensProvider:       &protocol.CodeLensOptions{},
			CodeActionProvider:     protocol.Boolean(true),
			ExecuteCommandProvider: protocol.ExecuteCommandOptions{Commands: []string{verifyCommand, cancelCommand}},
			Workspace: &protocol.WorkspaceOptions{
				WorkspaceFolders: &protocol.WorkspaceFoldersServerCapabilities{Supported: new(true), ChangeNotifications: protocol.Boolean(true)},
			},
		},
	}, nil
}

func (s *server) DidChangeWorkspaceFolders(_ context.Context, params *protocol.DidChangeWorkspaceFoldersParams) error {
	s.changeFolders(params.Event.Added, params.Event.Removed)
	return nil
}

func (s *server) changeFolders(added, removed []protocol.WorkspaceFolder) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, folder := range removed {
		s.folders = slices.DeleteFunc(s.folders, func(path string) bool { return path == pathOf(folder.URI) })
	}
	for _, folder := range added {
		if path := pathOf(folder.URI); path != "" {
			s.folders = append(s.folders, path)
		}
	}
	for _, d := range s.documents {
		s.place(*d)
	}
}
