From Coq Require Import Bool ZArith Lia ZifyBool.
Open Scope bool_scope.
Open Scope Z_scope.

(* Takes the goal and the hypotheses apart as far as that needs no choice. *)
Ltac take_apart :=
  repeat match goal with
  | H : _ /\ _ |- _ => destruct H
  | H : exists _, _ |- _ => destruct H
  | |- _ /\ _ => split
  | |- _ <-> _ => split
  | |- _ => progress intros
  end.

Ltac has_quantifier P :=
  lazymatch P with
  | forall _ : Z, _ => idtac
  | exists _, _ => idtac
  | ~ ?A => has_quantifier A
  | ?A -> ?B => first [ has_quantifier A | has_quantifier B ]
  | ?A /\ ?B => first [ has_quantifier A | has_quantifier B ]
  | ?A \/ ?B => first [ has_quantifier A | has_quantifier B ]
  | ?A <-> ?B => first [ has_quantifier A | has_quantifier B ]
  end.

(* Splits on whether P holds. *)
Ltac by_cases P :=
  match goal with
  | D : forall Q, ?decide Q = true <-> Q |- _ =>
    let E := fresh in
    destruct (decide P) eqn:E;
    [ apply -> D in E | assert (~ P) by (intro; assert (decide P = true) by (apply <- D; assumption); congruence); clear E ]
  end.

(* Brings the quantifiers that connectives hide to the top. *)
Ltac expose :=
  take_apart;
  lazymatch goal with
  | |- ?A \/ ?B =>
    tryif has_quantifier (A \/ B) then by_cases A; [ left; assumption | right; expose ] else idtac
  | _ => idtac
  end;
  try match goal with
  | H : ?A \/ ?B |- _ => has_quantifier (A \/ B); destruct H; try lia; expose
  | H : ?A <-> ?B |- _ => has_quantifier (A <-> B); destruct H; expose
  | H : ~ (forall k : Z, @?P k) |- _ =>
    by_cases (exists k, ~ P k);
    [ clear H
    | destruct H; let k := fresh k in intro k; by_cases (P k); [ assumption | exfalso; eauto ] ];
    expose
  | H : ~ (exists k : Z, @?P k) |- _ => assert (forall k, ~ P k) by (intros ? ?; apply H; eauto); clear H; expose
  | H : ?A -> ?B |- _ =>
    has_quantifier (A -> B);
    lazymatch B with False => fail | _ => idtac end;
    first
      [ let E := fresh in assert (E : A) by first [ assumption | lia ]; specialize (H E); clear E
      | let E := fresh in by_cases A; [ assert (E : B) by (apply H; assumption) | ]; clear H; try lia ];
    expose
  end.

Inductive noted {T : Type} (x : T) : Prop := note.

Ltac remember_once x :=
  lazymatch goal with _ : noted x |- _ => fail | _ => pose proof (note x) end.

(* Notes each last argument of a symbol: those are the indexes at which lists are read. *)
Ltac note_indexes :=
  let symbol f := (let rec head g := lazymatch g with ?h _ => head h | _ => is_var g end in head f) in
  let index f i := (symbol f; lazymatch type of i with Z => remember_once i end) in
  repeat match goal with
  | |- context [ ?f ?i ] => lazymatch type of (f i) with Z => index f i | bool => index f i end
  | _ : context [ ?f ?i ] |- _ => lazymatch type of (f i) with Z => index f i | bool => index f i end
  end.

(* Uses each universal hypothesis at each index. *)
Ltac instantiate_all :=
  repeat match goal with
  | H : forall _ : Z, _ |- _ =>
    repeat match goal with
    | _ : @noted Z ?i |- _ => remember_once (i, H); pose proof (H i)
    end;
    repeat match goal with N : noted (_, H) |- _ => clear N end;
    clear H
  end.

(* Says that a symbol has equal values at equal indexes, which lia does not know. *)
Ltac add_congruences :=
  repeat match goal with
  | _ : @noted Z ?i, _ : @noted Z ?j |- _ =>
    assert_fails constr_eq i j;
    let related f :=
      (let rec head g := lazymatch g with ?h _ => head h | _ => is_var g end in head f;
       match goal with |- context [ f j ] => idtac | _ : context [ f j ] |- _ => idtac end;
       remember_once (f i, f j); pose proof (note (f j, f i));
       pose proof (@f_equal _ _ f i j)) in
    match goal with
    | |- context [ ?f i ] => related f
    | _ : context [ ?f i ] |- _ => related f
    end
  end.

Ltac split_conditions finish :=
  first
    [ solve [ finish ]
    | lazymatch goal with
      | |- context [ if ?c then _ else _ ] => destruct c eqn:?
      | _ : context [ if ?c then _ else _ ] |- _ => destruct c eqn:?
      end;
      split_conditions finish ].

Ltac arithmetic := Z.div_mod_to_equations; lia.

Ltac guess_witnesses finish :=
  lazymatch goal with
  | |- exists _ : Z, _ => match goal with _ : @noted Z ?i |- _ => exists i; solve [ guess_witnesses finish ] end
  | _ => finish
  end.

(* Proves a statement with no help, if it can. Written proofs may use it too. *)
Ltac axbuild :=
  cbv beta zeta; take_apart;
  first
    [ assumption
    | arithmetic
    | expose; note_indexes; instantiate_all; note_indexes; add_congruences;
      guess_witnesses ltac:(
        repeat match goal with N : noted _ |- _ => clear N end;
        split_conditions ltac:(first [ arithmetic | lazymatch goal with
                                                    | |- context [ if _ then _ else _ ] => fail
                                                    | _ : context [ if _ then _ else _ ] |- _ => fail
                                                    | _ => nia
                                                    end ]))
    | fail 1 "no automatic proof was found" ].
