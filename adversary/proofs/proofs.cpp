#include "adversary/proofs/proofs.hpp"

#include <stdexcept>

#include "adversary/proofs/parts/context.hpp"

namespace ringbound {
namespace {

ProofResult construct_by(NamedProof proof, ProofContext& context) {
  switch (proof) {
    case NamedProof::one_way:
      return one_way_proof(context);
    case NamedProof::anonymous:
      return anonymous_proof(context);
    case NamedProof::complete:
      return complete_proof(context);
    case NamedProof::dumbbell:
      return dumbbell_proof(context);
    case NamedProof::cover:
      return cover_proof(context);
    case NamedProof::two_generals:
      return two_generals_proof(context);
    case NamedProof::rounds:
      return rounds_proof(context);
    case NamedProof::flp:
      return flp_proof(context);
    case NamedProof::pasting:
      break;
  }
  throw std::logic_error("the pasting is not among these proofs");
}

}  // namespace

ProofResult run_proof(const Setup& setup, const ProofQuestion& question, Limits& limits,
                      EventSink* sink) {
  ProofContext context(setup, question, limits, sink);
  ProofResult result;
  try {
    result = construct_by(question.proof, context);
  } catch (const NoVerdict& no_verdict) {
    result.no_verdict = no_verdict;
  } catch (const Interruption&) {
    result.stopped_by = limits.reason();
  }
  result.observed = context.observed();
  result.runs = context.runs();
  return result;
}

}  // namespace ringbound
