(* To see the statement: axbuild explain --coq examples/provers/stacking.py::oranges *)

Lemma three_in_a_row : forall n, (n * (n + 1) * (n + 2)) mod 6 = 0.
Proof.
  intro n.
  rewrite Z.mul_mod, (Z.mul_mod n), (Z.add_mod n 1), (Z.add_mod n 2) by lia.
  assert (cases : n mod 6 = 0 \/ n mod 6 = 1 \/ n mod 6 = 2 \/ n mod 6 = 3 \/ n mod 6 = 4 \/ n mod 6 = 5) by arithmetic.
  repeat destruct cases as [cases | cases]; rewrite cases; reflexivity.
Qed.

Theorem oranges_postcondition_1 : Statement.oranges_postcondition_1.
Proof.
  unfold Statement.oranges_postcondition_1. intros layers.
  pose proof (three_in_a_row layers).
  arithmetic.
Qed.
