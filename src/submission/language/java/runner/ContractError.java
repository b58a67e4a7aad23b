package tilecheck;

/** The submission does not keep to the contract. A stack trace would not help. */
final class ContractError extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** If there is an adapter, the declarations are its own, so no submission is at fault. */
    final boolean isInDeclarations;

    ContractError(String message) {
        this(message, false);
    }

    private ContractError(String message, boolean isInDeclarations) {
        super(message);
        this.isInDeclarations = isInDeclarations;
    }

    static ContractError inDeclarations(String message) {
        return new ContractError(message, true);
    }
}
