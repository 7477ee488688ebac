package signing

import (
	"os"
	"path/filepath"
	"sync"
	"testing"
)

func TestFirstUploadsAgreeOnOnePrivateKey(t *testing.T) {
	path, signers := filepath.Join(t.TempDir(), "new", "key"), make([]string, 8)
	var all sync.WaitGroup
	for i := range signers {
		all.Go(func() {
			if key, _, err := ReadOrCreate(path); err == nil {
				signers[i] = key.Signer()
			}
		})
	}
	all.Wait()
	for _, signer := range signers {
		if signer != signers[0] || CheckSigner(signer) != nil {
			t.Fatalf("the signers are %q", signers)
		}
	}
	if info, err := os.Stat(path); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the key file is %v, %v", info, err)
	}
}

func TestAKeyHasOneSpelling(t *testing.T) {
	key, err := Generate()
	if err != nil {
		t.Fatal(err)
	}
	signer, message := key.Signer(), []byte("proved")
	if !Verify(signer, message, key.Sign(message)) || key.Check() != nil {
		t.Fatal("a new key does not work")
	}
	for _, other := range []string{"", signer[len(publicPrefix):], signer + "\n", signer + "=", signer[:len(signer)-1]} {
		if Verify(other, message, key.Sign(message)) {
			t.Errorf("%q passes for %q", other, signer)
		}
	}
	if key.private[40]++; key.Check() == nil {
		t.Error("a damaged key passes")
	}
}
