package tilecheck;

/** The submission does not keep to the contract. A stack trace would not help. */
final class ContractError extends RuntimeException {
    private static final long serialVersionUID = 1;

    ContractError(String message) {
        super(message);
    }
}
